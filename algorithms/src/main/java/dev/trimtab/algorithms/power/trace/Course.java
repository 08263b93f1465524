package dev.trimtab.algorithms.power.trace;

import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a trace went under one way of migrating.
 *
 * @param watts in the order of the hosts, all at the same times
 */
public record Course(
    Duration period,
    List<Rating> ratings,
    List<Series> watts,
    int vms,
    List<Migration> migrations) {
  private static final double HOUR = Duration.ofHours(1).toSeconds();
  private static final double WEEK = Duration.ofDays(7).toSeconds();

  /** What one host, or all of them together, drew beyond the limit. */
  public record Excess(double wattHours, Duration hot) {
    Excess plus(Excess other) {
      return new Excess(wattHours + other.wattHours, hot.plus(other.hot));
    }
  }

  public Course {
    migrations = List.copyOf(migrations);
  }

  public Instant start() {
    return Instant.ofEpochSecond(watts.get(0).time(0));
  }

  /** The last sample's time. */
  public Instant end() {
    return Instant.ofEpochSecond(watts.get(0).lastTime());
  }

  /** The part from this time on, which must not be after the end. */
  public Course since(Instant time) {
    return new Course(
        period,
        ratings,
        watts.stream().map(all -> all.since(time.getEpochSecond())).toList(),
        vms,
        migrations.stream().filter(one -> one.time().isAfter(time)).toList());
  }

  public Excess excess() {
    return IntStream.range(0, watts.size())
        .mapToObj(this::excess)
        .reduce(new Excess(0, Duration.ZERO), Excess::plus);
  }

  public Excess excess(int host) {
    Series drawn = watts.get(host);
    double limit = ratings.get(host).limitWatts();
    double over = 0;
    int hot = 0;
    for (int i = 0; i < drawn.size(); i++) {
      if (drawn.value(i) > limit) {
        over += drawn.value(i) - limit;
        hot++;
      }
    }
    return new Excess(over * period.toSeconds() / HOUR, period.multipliedBy(hot));
  }

  public double movesPerVmWeek() {
    return migrations.size() * WEEK / vms / period.multipliedBy(watts.get(0).size()).toSeconds();
  }
}
