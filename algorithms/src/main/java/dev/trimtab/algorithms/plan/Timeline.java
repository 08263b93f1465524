package dev.trimtab.algorithms.plan;

import java.util.List;
import java.util.function.Predicate;

/**
 * What a plan expects over time, on one axis. Times are in epoch seconds.
 *
 * @param lanes charts that all span the same time
 * @param jobs the largest, if there are too many to draw
 * @param allJobs how many there are
 * @param totals each beside what running at once would give, as its "before"
 */
public record Timeline(List<Lane> lanes, List<Bar> jobs, int allJobs, List<Figure> totals) {
  /** A chart with one kind of line, so that it can be read back from JSON. */
  public record Lane(
      String title, String unit, List<Chart.Points> series, List<Chart.Mark> marks) {}

  /** A job's expected run, and when it would start with no plan. */
  public record Bar(String target, long start, long end, long atOnce, int processors) {}

  Timeline naming(Predicate<String> allowed) {
    return new Timeline(
        lanes, jobs.stream().filter(one -> allowed.test(one.target())).toList(), allJobs, totals);
  }
}
