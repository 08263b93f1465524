package dev.trimtab.delegates.kinds.vms;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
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
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The hosts where one kind's actions keep failing, which are given a rest. A broken target stays
 * the coolest host, and a broken source stays hot, so either would fail VM after VM.
 *
 * @param targets the hosts that VMs fail to reach
 * @param sources those that they fail to leave
 */
public record Suspects(Map<String, Rest> targets, Map<String, Rest> sources) {
  /** What so many failures in a row have led to. */
  public record Rest(int failures, Instant until) {}

  /** One failure may be the VM's own. */
  private static final int FAILURES_OF_A_TARGET = 2;

  /** As many as have ruled out two targets. */
  private static final int FAILURES_OF_A_SOURCE = 2 * FAILURES_OF_A_TARGET;

  private static final Duration FIRST_REST = Duration.ofHours(1);
  private static final int MOST_DOUBLINGS = 4;
  private static final Duration MEMORY = Duration.ofDays(7);

  record Failure(String from, String to, Instant time) {}

  /**
   * As the journal has them.
   *
   * @param counts whether a failed action may be the fault of a host
   * @param hostIn finds a host's name in a state as an approver reads it
   */
  public static Suspects in(
      Journal journal,
      String cluster,
      String kind,
      Predicate<JournalEntry> counts,
      UnaryOperator<String> hostIn,
      Instant wallTime) {
    Instant since = wallTime.minus(MEMORY);
    List<Failure> failures =
        journal.failedSince(cluster, kind, since).stream()
            .filter(counts)
            .map(
                one ->
                    new Failure(
                        hostIn.apply(one.action().beforeText()),
                        hostIn.apply(one.action().afterText()),
                        one.failedAt().orElseThrow()))
            .toList();
    Suspects atWorst = of(failures, List.of(), wallTime);
    if (atWorst.targets.isEmpty() && atWorst.sources.isEmpty()) {
      return atWorst;
    }
    List<Success> successes =
        journal.successesSince(cluster, kind, since).stream()
            .map(
                one ->
                    new Success(
                        hostIn.apply(one.beforeText()),
                        hostIn.apply(one.afterText()),
                        one.startedAt()))
            .toList();
    return of(failures, successes, wallTime);
  }

  /** The fleet, in which no planner takes these targets. */
  public Fleet marked(Fleet fleet) {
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
    Map<String, Rest> targets = new TreeMap<>();
    inARow(failures, Failure::to, successes, Success::afterText)
        .forEach(
            (host, row) ->
                rest(row, FAILURES_OF_A_TARGET, now).ifPresent(rest -> targets.put(host, rest)));
    Map<String, Rest> sources = new TreeMap<>();
    inARow(failures, Failure::from, successes, Success::beforeText)
        .forEach(
            (host, row) ->
                rest(row, FAILURES_OF_A_SOURCE, now)
                    .filter(rest -> row.stream().map(Failure::to).distinct().count() > 1)
                    .ifPresent(rest -> sources.put(host, rest)));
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

  private static Optional<Rest> rest(List<Failure> row, int enough, Instant now) {
    if (row.size() < enough) {
      return Optional.empty();
    }
    Instant until =
        Collections.max(row.stream().map(Failure::time).toList())
            .plus(FIRST_REST.multipliedBy(1L << Math.min(row.size() - enough, MOST_DOUBLINGS)))
            .truncatedTo(ChronoUnit.MINUTES);
    return now.isBefore(until) ? Optional.of(new Rest(row.size(), until)) : Optional.empty();
  }
}
