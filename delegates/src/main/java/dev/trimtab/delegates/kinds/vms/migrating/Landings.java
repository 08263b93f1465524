package dev.trimtab.delegates.kinds.vms.migrating;

import static java.util.Objects.requireNonNull;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.algorithms.power.planning.Excess;
import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.power.PowerReading;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.delegates.kinds.vms.Wattmeter;
import dev.trimtab.delegates.kinds.vms.Wattmeter.Draw;
import dev.trimtab.delegates.loop.Applied;
import dev.trimtab.delegates.loop.Verdict;
import dev.trimtab.delegates.power.CloudSite;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Judges migrations that have ended: the VM at every look, and the watts when the watch is over.
 */
record Landings(CloudSite site, Traffic traffic, Duration watch) {
  Map<String, Verdict> verdicts(List<Applied<Berth>> moves) {
    Map<String, Verdict> verdicts = new HashMap<>();
    List<Applied<Berth>> due = new ArrayList<>();
    for (Applied<Berth> move : moves) {
      Optional<Verdict> early = trouble(move.change()).or(() -> waiting(move));
      early.ifPresentOrElse(one -> verdicts.put(move.change().target(), one), () -> due.add(move));
    }
    Map<String, Draw> draws =
        new Wattmeter(site)
            .read(due.stream().flatMap(move -> Trips.hosts(move.change()).stream()).toList());
    due.forEach(move -> verdicts.put(move.change().target(), byWatts(move, draws)));
    return verdicts;
  }

  private Optional<Verdict> trouble(Change<Berth> move) {
    Server server = site.cloud().server(Trips.vmId(move)).orElse(null);
    if (server == null || server.state() == Server.State.DELETING) {
      return Optional.of(new Verdict.Overtaken("The VM has since been deleted."));
    } else if (!server.host().equals(Optional.of(move.after().host()))) {
      String host = server.host().orElse("no host");
      return Optional.of(new Verdict.Overtaken("Someone has since moved it to " + host + "."));
    } else if (server.state() == Server.State.ERROR) {
      return Optional.of(
          new Verdict.Worse(("The VM is in error. " + server.fault().orElse("")).strip()));
    }
    return Optional.empty();
  }

  /** Until then, a meter may still show the copying, or the time before it. */
  private Optional<Verdict> waiting(Applied<Berth> move) {
    return hasPassed(move, watch)
        ? Optional.empty()
        : Optional.of(new Verdict.Unsettled("Its hosts have yet to be read again."));
  }

  private Verdict byWatts(Applied<Berth> move, Map<String, Draw> draws) {
    Berth left = move.change().before();
    Draw source = requireNonNull(draws.get(left.host()));
    Draw target = requireNonNull(draws.get(move.change().after().host()));
    Optional<String> before = wattsIn(move.baseline());
    boolean ours = before.isPresent();
    if (ours && target.isOverLimit()) {
      return new Verdict.Worse(target.inWords(before));
    }
    List<JournalEntry> departures = ours ? traffic.departuresFrom(move) : List.of();
    Optional<Double> lowered = lowered(source, before, departures);
    String watts = source.inWords(before) + " " + target.inWords(before);
    String remark =
        departures.stream().findFirst().flatMap(JournalEntry::product).map(" "::concat).orElse("");
    // A drain is not about the watts of its source, whose meter may be what needs mending.
    boolean drain = !left.open();
    if (target.isKnown() && (lowered.isPresent() || drain)) {
      List<Saving> realised =
          lowered.filter(amount -> left.hot() || amount != 0).stream()
              .map(amount -> Excess.lowered(amount, Saving.Basis.MEASURED))
              .toList();
      return new Verdict.Healthy(realised, Optional.of(watts + remark));
    }
    boolean bothKnown = source.isKnown() && target.isKnown();
    String why =
        watts + (bothKnown ? " There is no earlier reading from the same source." : "") + remark;
    return bothKnown || hasPassed(move, watch.multipliedBy(2))
        ? new Verdict.Unobserved(why, List.of())
        : new Verdict.Unsettled(why);
  }

  /**
   * The source's excess before this move, less that before the next one off it, or else now. So
   * moves from one host add up to what was measured: 75 W over, then 29, then none gives 46 and 29.
   */
  private static Optional<Double> lowered(
      Draw source, Optional<String> before, List<JournalEntry> departures) {
    Optional<Double> after =
        departures.stream()
            .skip(1)
            .flatMap(next -> excessAt(source, wattsIn(next.baseline())).stream())
            .findFirst()
            .or(() -> excess(source, 0));
    return excessAt(source, before).flatMap(first -> after.map(second -> first - second));
  }

  private static Optional<Double> excessAt(Draw now, Optional<String> baseline) {
    OptionalDouble rise = now.riseSince(baseline);
    return rise.isPresent() ? excess(now, rise.getAsDouble()) : Optional.empty();
  }

  private static Optional<Double> excess(Draw now, double less) {
    return now.reading() instanceof PowerReading.Known known
        ? Optional.of(Math.max(0, known.watts() - less - now.limitWatts()))
        : Optional.empty();
  }

  private static Optional<String> wattsIn(Optional<String> baseline) {
    return Outset.in(baseline).map(Outset::watts);
  }

  private boolean hasPassed(Applied<Berth> move, Duration time) {
    return !site.clock().instant().isBefore(move.since().plus(time));
  }
}
