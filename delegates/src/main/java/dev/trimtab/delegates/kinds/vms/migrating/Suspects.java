package dev.trimtab.delegates.kinds.vms.migrating;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.connectors.store.Journal;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Success;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/**
 * The hosts whose migrations keep failing, which are given a rest. A broken target stays the
 * coolest host, and a broken source stays hot, so either would fail VM after VM.
 *
 * @param targets by host, a sentence on why no VM moves onto it
 * @param sources likewise, for moves off it
 */
record Suspects(Map<String, String> targets, Map<String, String> sources) {
  /** One failure may be the VM's own. */
  private static final int FAILURES_OF_A_TARGET = 2;

  /** As many as have ruled out two targets. */
  private static final int FAILURES_OF_A_SOURCE = 2 * FAILURES_OF_A_TARGET;

  private static final Duration FIRST_REST = Duration.ofHours(1);
  private static final int MOST_DOUBLINGS = 4;
  private static final Duration MEMORY = Duration.ofDays(7);

  /** An action's texts are the names of its hosts. */
  record Failure(String from, String to, Instant time) {
    static Failure of(JournalEntry entry) {
      return new Failure(
          entry.action().beforeText(), entry.action().afterText(), entry.failedAt().orElseThrow());
    }
  }

  static Suspects in(Journal journal, String cluster, Instant wallTime) {
    Instant since = wallTime.minus(MEMORY);
    List<Failure> failures =
        journal.failedSince(cluster, Migrating.NAME, since).stream()
            .filter(entry -> Trips.isOne(Traffic.change(entry)))
            .map(Failure::of)
            .toList();
    Suspects atWorst = of(failures, List.of(), wallTime);
    return atWorst.targets.isEmpty() && atWorst.sources.isEmpty()
        ? atWorst
        : of(failures, journal.successesSince(cluster, Migrating.NAME, since), wallTime);
  }

  /** Someone needs the host of a drain, so that is tried all the same. */
  Optional<String> whyNot(Change<Berth> move) {
    return Optional.ofNullable(targets.get(move.after().host()))
        .or(
            () ->
                Optional.ofNullable(sources.get(move.before().host()))
                    .filter(why -> move.before().open()));
  }

  /** The fleet, in which no planner takes these targets. */
  Fleet marked(Fleet fleet) {
    List<Host> hosts =
        fleet.inventory().hosts().stream()
            .map(
                host ->
                    host.status() == Host.Status.OPEN && targets.containsKey(host.name())
                        ? host.with(Host.Status.AVOIDED)
                        : host)
            .toList();
    Inventory inventory = new Inventory(hosts, fleet.inventory().vms());
    return new Fleet(fleet.now(), inventory, fleet.power(), fleet.unknown(), fleet.loads());
  }

  static Suspects of(List<Failure> failures, List<Success> successes, Instant now) {
    Map<String, String> targets = new TreeMap<>();
    inARow(failures, Failure::to, successes, Success::afterText)
        .forEach(
            (host, row) ->
                rest("onto " + host, row, FAILURES_OF_A_TARGET, now)
                    .ifPresent(why -> targets.put(host, why)));
    Map<String, String> sources = new TreeMap<>();
    inARow(failures, Failure::from, successes, Success::beforeText)
        .forEach(
            (host, row) ->
                rest("off " + host, row, FAILURES_OF_A_SOURCE, now)
                    .filter(why -> row.stream().map(Failure::to).distinct().count() > 1)
                    .ifPresent(why -> sources.put(host, why)));
    return new Suspects(targets, sources);
  }

  /** By host, its failures since its last success. */
  private static Map<String, List<Failure>> inARow(
      List<Failure> failures,
      Function<Failure, String> hostOfFailure,
      List<Success> successes,
      Function<Success, String> hostOfSuccess) {
    Map<String, Instant> last =
        successes.stream()
            .collect(
                toMap(hostOfSuccess, Success::startedAt, BinaryOperator.maxBy(Instant::compareTo)));
    return failures.stream()
        .filter(one -> one.time().isAfter(last.getOrDefault(hostOfFailure.apply(one), Instant.MIN)))
        .collect(groupingBy(hostOfFailure));
  }

  private static Optional<String> rest(String way, List<Failure> row, int enough, Instant now) {
    if (row.size() < enough) {
      return Optional.empty();
    }
    Instant until =
        Collections.max(row.stream().map(Failure::time).toList())
            .plus(FIRST_REST.multipliedBy(1L << Math.min(row.size() - enough, MOST_DOUBLINGS)))
            .truncatedTo(ChronoUnit.MINUTES);
    return now.isBefore(until)
        ? Optional.of(
            "The last %d migrations %s failed, so none is tried before %s."
                .formatted(row.size(), way, until))
        : Optional.empty();
  }
}
