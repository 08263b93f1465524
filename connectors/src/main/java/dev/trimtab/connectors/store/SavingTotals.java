package dev.trimtab.connectors.store;

import static dev.trimtab.connectors.store.Sql.text;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.trimtab.connectors.store.Balance.Figure;
import dev.trimtab.connectors.store.SavingCourse.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.mapper.Nested;

/** Promised and realised savings, added up as plans end, so that reading them takes no longer. */
public final class SavingTotals {
  /** Where one figure stands in one cluster. */
  public record Total(String cluster, @Nested Balance balance) {}

  /** What came in during one step. A lag is an amount times the seconds that it came late by. */
  public record Step(
      Instant startsAt,
      @Nested Figure figure,
      double promised,
      double realised,
      double promisedLag,
      double realisedLag) {}

  private final Sql sql;

  SavingTotals(Sql sql) {
    this.sql = sql;
  }

  /** Call it once for each plan, in the transaction that ends the plan. */
  public void add(String cluster, List<Balance> balances, Instant now) {
    if (balances.isEmpty()) {
      return;
    }
    // Two nodes must not both open the same step.
    sql.list(String.class, "select name from trimtab_mutex where name = 'SAVINGS' for update");
    for (Period period : Period.values()) {
      balances.forEach(balance -> add(period, cluster, balance, now));
      sql.update(
          "delete from trimtab_saving where period = ? and starts_at < ?",
          period,
          period.start(now));
    }
  }

  public List<Total> totals() {
    return sql.list(
        Total.class,
        """
        select cluster, what, unit, baseline,
          sum(promised) as promised, sum(measured) as measured, sum(modelled) as modelled
        from trimtab_saving where period = 'ALL'
        group by cluster, what, unit, baseline order by cluster, what, unit, baseline\
        """);
  }

  /** The shortest period that shows everything so far. */
  public Period fitting(Instant now) {
    Instant first = first().orElse(now);
    return Stream.of(Period.values())
        .filter(period -> !period.start(now).isAfter(first))
        .findFirst()
        .orElse(Period.ALL);
  }

  /**
   * Each figure over a period, in one cluster or in all. It starts a step before the first plan.
   */
  public List<SavingCourse> courses(Optional<String> cluster, Period period, Instant now) {
    Instant start =
        Collections.max(
            List.of(period.start(now), period.stepOf(first().orElse(now)).minus(period.step())));
    Map<Figure, Map<Instant, Step>> steps =
        sql
            .list(
                Step.class,
                """
                select starts_at, what, unit, baseline,
                  sum(promised) as promised, sum(measured + modelled) as realised,
                  sum(promised_lag) as promised_lag, sum(realised_lag) as realised_lag
                from trimtab_saving where period = ? and cluster = coalesce(?, cluster)
                group by starts_at, what, unit, baseline\
                """,
                period,
                text(cluster))
            .stream()
            .collect(groupingBy(Step::figure, toMap(Step::startsAt, step -> step)));
    return totals().stream()
        .filter(total -> cluster.map(total.cluster()::equals).orElse(true))
        .map(Total::balance)
        .collect(toMap(Balance::figure, balance -> balance, Balance::plus, LinkedHashMap::new))
        .values()
        .stream()
        .map(
            total ->
                course(total, steps.getOrDefault(total.figure(), Map.of()), period, start, now))
        .toList();
  }

  /** Walks back from the present level, as the steps before the period are gone. */
  private static SavingCourse course(
      Balance total, Map<Instant, Step> steps, Period period, Instant start, Instant now) {
    Deque<Level> levels = new ArrayDeque<>();
    double promised = total.promised();
    double realised = total.realised();
    double promisedArea = 0;
    double realisedArea = 0;
    Instant end = now.plusNanos(1); // A step that begins just now has a length too.
    for (Instant from = period.stepOf(now);
        !from.isBefore(start);
        from = from.minus(period.step())) {
      Step step = steps.getOrDefault(from, new Step(from, total.figure(), 0, 0, 0, 0));
      double length = seconds(from, end);
      Level level =
          new Level(
              from, promised - step.promisedLag() / length, realised - step.realisedLag() / length);
      levels.addFirst(level);
      promisedArea += level.promised() * length;
      realisedArea += level.realised() * length;
      promised -= step.promised();
      realised -= step.realised();
      end = from;
    }
    double whole = seconds(start, now.plusNanos(1));
    return new SavingCourse(
        total, new Level(start, promisedArea / whole, realisedArea / whole), List.copyOf(levels));
  }

  private void add(Period period, String cluster, Balance balance, Instant now) {
    Instant step = period.stepOf(now);
    Figure figure = balance.figure();
    double late = seconds(step, now);
    boolean added =
        sql.update(
            """
            update trimtab_saving set promised = promised + ?, measured = measured + ?,
              modelled = modelled + ?, promised_lag = promised_lag + ?, realised_lag = realised_lag + ?
            where period = ? and starts_at = ? and cluster = ? and what = ? and unit = ? and baseline = ?\
            """,
            balance.promised(),
            balance.measured(),
            balance.modelled(),
            balance.promised() * late,
            balance.realised() * late,
            period,
            step,
            cluster,
            figure.what(),
            figure.unit(),
            figure.baseline());
    if (!added) {
      sql.update(
          "insert into trimtab_saving (period, starts_at, cluster, what, unit, baseline, first_at)"
              + " values (?, ?, ?, ?, ?, ?, ?)",
          period,
          step,
          cluster,
          figure.what(),
          figure.unit(),
          figure.baseline(),
          now);
      add(period, cluster, balance, now);
    }
  }

  private Optional<Instant> first() {
    return sql.find(
        Instant.class,
        "select first_at from trimtab_saving where period = 'ALL' order by first_at limit 1");
  }

  private static double seconds(Instant from, Instant to) {
    return Duration.between(from, to).toNanos() / 1e9;
  }
}
