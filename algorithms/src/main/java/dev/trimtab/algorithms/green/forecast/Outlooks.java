package dev.trimtab.algorithms.green.forecast;

import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.green.model.Waiting;
import java.time.Duration;
import java.util.Arrays;

/** The horizon of an epoch, and what each of its slots is expected to bring. */
public final class Outlooks {
  /** Older samples and arrivals are not used. */
  public static final Duration MEMORY = Duration.ofDays(28);

  private static final long FARTHEST = Duration.ofDays(14).toSeconds();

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
      long last =
          start
              + one.job()
                  .secondsOn(
                      Window.fewestProcessors(one.job()), epoch.runTimes().seconds(one.job()));
      end = Math.max(end, Math.min(last, one.job().deadline().orElse(last)));
    }
    return Slots.covering(epoch.now(), Math.min(end, farthest), epoch.site().slot().toSeconds());
  }

  private static Outlook outlook(Site site, Feeds feeds, Slots slots, double[] coming) {
    var forecasts = new FeedForecasts(feeds, slots);
    double[] solarKw =
        Arrays.stream(forecasts.solar()).map(share -> share * site.solarPeakKw()).toArray();
    return new Outlook(slots, solarKw, forecasts.price(), forecasts.carbon(), coming);
  }
}
