package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.series.Envelope;
import dev.trimtab.algorithms.series.Series;
import java.util.List;
import java.util.OptionalDouble;

/** Adds up how well requests fitted the usage of a trace. Every sum is weighted by time. */
final class Scorer {
  private static final long DAY = 86_400;
  private static final long UNSCORED_SECONDS = 2 * DAY;

  private final Tally cpu = new Tally(Resource.CPU);
  private final Tally memory = new Tally(Resource.MEMORY);
  private final long start;
  private long firstScored = Long.MAX_VALUE;
  private long scoredUntil = Long.MIN_VALUE;

  private Scorer(long start) {
    this.start = start;
  }

  static Figures score(List<Timeline> timelines, Prices prices) {
    long start =
        timelines.stream()
            .flatMap(timeline -> sampled(timeline).stream())
            .mapToLong(series -> series.time(0))
            .min()
            .orElse(0);
    Scorer scorer = new Scorer(start);
    timelines.forEach(scorer::add);
    return scorer.figures(prices);
  }

  private static List<Series> sampled(Timeline timeline) {
    return timeline.workload().usage().stream()
        .map(Usage::cpuCores)
        .filter(series -> !series.isEmpty())
        .toList();
  }

  private void add(Timeline timeline) {
    List<Series> replicas = sampled(timeline);
    if (replicas.isEmpty()) {
      return;
    }
    Envelope all = Resource.CPU.worstOf(replicas);
    int unscored = (int) (UNSCORED_SECONDS / all.slot());
    if (all.series().size() <= unscored) {
      return;
    }
    long from = all.series().time(unscored - 1) + 1;
    for (Usage replica : timeline.workload().usage()) {
      cpu.add(replica.cpuCores(), from, timeline.changes());
      memory.add(replica.memoryBytes(), from, timeline.changes());
    }
  }

  private Figures figures(Prices prices) {
    double days = cpu.seconds / DAY;
    double span = days == 0 ? 0 : (double) (scoredUntil - firstScored);
    double cost =
        prices.monthly(
            share(cpu.requested, span) / 1000, share(memory.requested, span) / Resources.GIB);
    return new Figures(
        days,
        share(cpu.idle, cpu.used),
        share(cpu.unmet, cpu.used),
        share(cpu.secondsShort, cpu.seconds),
        share(memory.idle, memory.used),
        share(memory.daysShort, days),
        share(cpu.changes, days),
        prices.isSet() ? OptionalDouble.of(cost) : OptionalDouble.empty());
  }

  private static double share(double part, double whole) {
    return whole == 0 ? 0 : part / whole;
  }

  private static Resources floored(Resources requests) {
    return Resource.each(
        resource -> Math.max(resource.of(requests), resource.of(VpaRecommender.FLOORS)));
  }

  private final class Tally {
    private final Resource resource;
    private double seconds;
    private double secondsShort;
    private double used;
    private double requested;
    private double idle;
    private double unmet;
    private int daysShort;
    private int changes;

    Tally(Resource resource) {
      this.resource = resource;
    }

    void add(Series replica, long from, List<RequestChange> timeline) {
      long period = replica.period().orElse(0);
      Resources inForce = VpaRecommender.FLOORS;
      int next = 0;
      long lastDayShort = Long.MIN_VALUE;
      for (int i = 0; i < replica.size(); i++) {
        long time = replica.time(i);
        Resources before = inForce;
        while (next < timeline.size() && timeline.get(next).time().getEpochSecond() <= time) {
          inForce = floored(timeline.get(next++).requests());
        }
        if (time < from) {
          continue;
        }
        if (i > 0 && !inForce.equals(before)) {
          changes++;
        }
        boolean isShort = count(resource.asRequest(replica.value(i)), resource.of(inForce), period);
        long day = Math.floorDiv(time - start, DAY);
        if (isShort && day != lastDayShort) {
          daysShort++;
          lastDayShort = day;
        }
        firstScored = Math.min(firstScored, time);
        scoredUntil = Math.max(scoredUntil, time + period);
      }
    }

    /** Returns whether the request was short. */
    private boolean count(double use, long request, long period) {
      double spare = request - use;
      seconds += period;
      secondsShort += spare < 0 ? period : 0;
      used += use * period;
      requested += (double) request * period;
      idle += Math.max(spare, 0) * period;
      unmet += Math.max(-spare, 0) * period;
      return spare < 0;
    }
  }
}
