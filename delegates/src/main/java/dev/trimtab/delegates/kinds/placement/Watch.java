package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.connectors.pods.Replicas;
import dev.trimtab.delegates.loop.Applied;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;

/** Judges new pods while their change is watched. */
record Watch(InstantSource clock, Duration length) {
  /** A pod may well restart once or twice while what it needs comes up. */
  private static final int CRASH_LOOP = 3;

  boolean isOver(Applied<?> applied) {
    return !clock.instant().isBefore(applied.since().plus(length));
  }

  /** Empty while the pod is well, or may yet get well. */
  Optional<String> harm(Replicas.Replica pod, Applied<?> applied) {
    if (pod.restarts() >= CRASH_LOOP) {
      return Optional.of(
          "The pod %s has restarted %d times.".formatted(pod.name(), pod.restarts()));
    }
    return Optional.of("The pod " + pod.name() + " is not ready.")
        .filter(harm -> !pod.ready() && isOver(applied));
  }
}
