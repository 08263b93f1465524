package dev.trimtab.connectors.simulation.batch;

import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.simulation.Curve;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Sun, prices and carbon for each hour, as seeded functions of time. Noon is at 12:00 UTC. */
final class Weather {
  private static final long HOUR = 3600;
  private static final Duration DAY = Duration.ofDays(1);
  private static final long PAST = Duration.ofDays(28).toSeconds();
  private static final long FUTURE = Duration.ofDays(2).toSeconds();

  private static final Curve HEIGHT = Curve.wave(DAY, Duration.ofHours(6));
  private static final Curve CLEAR_DAY = Curve.random(71, DAY);
  private static final Curve CLEAR_HOUR = Curve.random(72, Duration.ofHours(1));
  private static final Curve WIND = Curve.wave(Duration.ofHours(103), Duration.ZERO);

  /** Highest at 07:00 and 19:00. */
  private static final Curve RUSH = Curve.wave(Duration.ofHours(12), Duration.ofHours(4));

  private Weather() {}

  /** Four weeks back, and as far ahead as a market has published. */
  static Feeds knownAt(long now) {
    long hour = Math.floorDiv(now, HOUR) * HOUR;
    long[] times = LongStream.iterate(hour - PAST, t -> t < hour + FUTURE, t -> t + HOUR).toArray();
    return new Feeds(
            sample(Weather::sun, times),
            sample(Weather::price, times),
            sample(Weather::carbon, times))
        .knownAt(now);
  }

  /** As a share of the panels' peak. */
  static double sun(long time) {
    double clear = (0.65 + 0.35 * CLEAR_DAY.at(time)) * (0.9 + 0.1 * CLEAR_HOUR.at(time));
    return clear * Math.max(0, HEIGHT.at(midHour(time)));
  }

  /** Below zero around noon on a bright and windy day. */
  private static double price(long time) {
    long middle = midHour(time);
    return 0.15 + 0.05 * RUSH.at(middle) - 0.11 * sun(time) - 0.04 * WIND.at(middle);
  }

  private static double carbon(long time) {
    long middle = midHour(time);
    return 380 + 40 * RUSH.at(middle) - 150 * sun(time) - 90 * WIND.at(middle);
  }

  private static long midHour(long time) {
    return Math.floorDiv(time, HOUR) * HOUR + HOUR / 2;
  }

  private static Series sample(Curve curve, long[] times) {
    return Series.of(times, Arrays.stream(times).mapToDouble(curve::at).toArray());
  }
}
