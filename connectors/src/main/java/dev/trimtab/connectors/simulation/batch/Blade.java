package dev.trimtab.connectors.simulation.batch;

import dev.trimtab.algorithms.dispatch.Loads;
import dev.trimtab.connectors.batch.BatchNode.State;
import java.util.Optional;

/**
 * A simulated node.
 *
 * @param awakeFrom in epoch seconds; empty while it sleeps
 * @param loads what it reports, if not what its jobs explain
 */
record Blade(String name, Optional<Long> awakeFrom, boolean drained, Optional<Loads> loads) {
  static Blade awake(String name, long since) {
    return new Blade(name, Optional.of(since), false, Optional.empty());
  }

  State state(long now) {
    if (drained) {
      return State.UNAVAILABLE;
    }
    return awakeFrom.map(from -> from <= now ? State.AWAKE : State.WAKING).orElse(State.ASLEEP);
  }

  Blade asleep() {
    return new Blade(name, Optional.empty(), drained, loads);
  }

  Blade woken(long now) {
    long from = awakeFrom.orElse(now + SolarSite.SITE.servers().wakeSeconds());
    return new Blade(name, Optional.of(from), drained, loads);
  }

  Blade withDrain(boolean closed) {
    return new Blade(name, awakeFrom, closed, loads);
  }

  Blade reporting(Loads measured) {
    return new Blade(name, awakeFrom, drained, Optional.of(measured));
  }
}
