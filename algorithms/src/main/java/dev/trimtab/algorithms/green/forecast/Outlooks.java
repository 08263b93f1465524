package dev.trimtab.algorithms.green.forecast;

import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.green.model.Waiting;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Function;

/** The horizon of an epoch, and what each of its slots is expected to bring. */
public final class Outlooks {
  /** Older samples and arrivals are not used. */
  public static final Duration MEMORY = Duration.ofDays(28);

  private static final long FARTHEST = Duration.ofDays(14).toSeconds();
  private static final long QUARTER = 900;
  private static final long HOUR = 3600;

  private Outlooks() {}

  public static Outlook of(Epoch epoch) {
    Slots slots = horizon(epoch);
    double[] coming = Arrivals.busyAtOnce(Arrivals.of(epoch), slots);
    return outlook(epoch.site(), epoch.feeds(), slots, coming);
  }

  /** What recorded feeds say that the slots did bring. A gap gets what is usual at that time. */
  public static Outlook recorded(Site site, Feeds feeds, Slots slots) {
    return outlook(site, feeds, slots, new double[slots.count()]);
  }

  /** Until the last job of the epoch may start, and each waiting job would end from its latest. */
  private static Slots horizon(Epoch epoch) {
    long farthest = epoch.now() + FARTHEST;
    long end = epoch.now() + epoch.site().epoch().plus(epoch.site().startWithin()).toSeconds();
    for (Waiting one : epoch.waiting()) {
      long start = Math.max(epoch.now(), Math.min(farthest, one.latestStart()));
      int fewest = one.job().scaling().map(scale -> scale.least()).orElse(one.job().processors());
      long last = start + one.job().secondsOn(fewest, epoch.runTimes().seconds(one.job()));
      end = Math.max(end, Math.min(last, one.job().deadline().orElse(last)));
    }
    return Slots.covering(epoch.now(), Math.min(end, farthest), epoch.site().slot().toSeconds());
  }

  private static Outlook outlook(Site site, Feeds feeds, Slots slots, double[] coming) {
    double[] solarKw =
        Arrays.stream(expected(feeds.solar(), slots, Weather::sun))
            .map(share -> Math.max(0, share) * site.solarPeakKw())
            .toArray();
    double[] carbon =
        Arrays.stream(expected(feeds.carbon(), slots, Weather::level))
            .map(grams -> Math.max(0, grams))
            .toArray();
    return new Outlook(
        slots, solarKw, expected(feeds.price(), slots, Weather::level), carbon, coming);
  }

  private static double[] expected(Series series, Slots slots, Function<Course, double[]> model) {
    if (series.isEmpty()) {
      return new double[slots.count()];
    }
    Feed feed = Feed.of(series);
    double[] known = feed.means(slots);
    if (Arrays.stream(known).noneMatch(Double::isNaN)) {
      return known;
    }
    long step = Math.max(feed.period(), slots.seconds()) < HOUR ? QUARTER : HOUR;
    long from = Math.floorDiv(slots.from() - MEMORY.toSeconds(), step) * step;
    var course = new Course(feed, Slots.covering(from, slots.end(slots.count() - 1), step));
    double[] expected = course.onto(slots, model.apply(course));
    Arrays.setAll(expected, slot -> Double.isNaN(known[slot]) ? expected[slot] : known[slot]);
    return expected;
  }
}
