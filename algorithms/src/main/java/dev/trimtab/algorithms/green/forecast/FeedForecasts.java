package dev.trimtab.algorithms.green.forecast;

import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The feeds' means in each slot: as published where they are, and forecast where not. */
final class FeedForecasts {
  private static final long QUARTER = 900;
  private static final long HOUR = 3600;

  private final Feeds feeds;
  private final Slots slots;
  private final Slots steps;
  private @Nullable Weather weather;

  FeedForecasts(Feeds feeds, Slots slots) {
    this.feeds = feeds;
    this.slots = slots;
    long step = slots.seconds() < HOUR ? QUARTER : HOUR;
    long from = Math.floorDiv(slots.from() - Outlooks.MEMORY.toSeconds(), step) * step;
    this.steps = Slots.covering(from, slots.end(), step);
  }

  /** As a share of the panels' peak. */
  double[] solar() {
    return neverNegative(expected(feeds.solar(), course -> weather().sun(course)));
  }

  double[] price() {
    return expected(feeds.price(), this::prices);
  }

  double[] carbon() {
    return neverNegative(expected(feeds.carbon(), course -> weather().level(course)));
  }

  private static double[] neverNegative(double[] values) {
    return Arrays.stream(values).map(value -> Math.max(0, value)).toArray();
  }

  private double[] prices(Course course) {
    return Weather.unknown(steps.count()).level(course);
  }

  private Weather weather() {
    if (weather == null) {
      Course price = new Course(Feed.of(feeds.price()), steps);
      weather = Weather.toldBy(price, prices(price));
    }
    return weather;
  }

  private double[] expected(Series series, Function<Course, double[]> model) {
    if (series.isEmpty()) {
      return new double[slots.count()];
    }
    Feed feed = Feed.of(series);
    double[] means = feed.means(slots);
    if (Arrays.stream(means).anyMatch(Double::isNaN)) {
      long[] times = IntStream.range(0, steps.count()).mapToLong(steps::start).toArray();
      Series completed = Series.of(times, model.apply(new Course(feed, steps)));
      double[] forecast = new Feed(completed, steps.seconds()).means(slots);
      Arrays.setAll(means, slot -> Double.isNaN(means[slot]) ? forecast[slot] : means[slot]);
    }
    return means;
  }
}
