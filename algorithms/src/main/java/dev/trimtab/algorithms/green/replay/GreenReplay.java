package dev.trimtab.algorithms.green.replay;

import static dev.trimtab.algorithms.plan.Settings.require;

import dev.trimtab.algorithms.dispatch.DispatchMethod;
import dev.trimtab.algorithms.dispatch.DispatchReplay;
import dev.trimtab.algorithms.green.forecast.Feed;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.green.planning.GreenMethod;
import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Ran;
import dev.trimtab.algorithms.jobs.Simulator;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/**
 * Plays a log to a method, which plans anew in each slot from what is known by then.
 *
 * @param recorded the whole feeds, with their past before the log
 */
public record GreenReplay(Site site, Feeds recorded, Goal goal, GreenMethod method) {

  /**
   * The battery starts empty, and runs until the feeds end.
   *
   * @param jobs in their order of arrival, with times in epoch seconds
   * @param from when the account opens; no job may come earlier
   * @param progress is told the share done
   */
  public Replayed run(List<Finished> jobs, long from, DoubleConsumer progress) {
    int processors = site.servers().processors();
    for (Finished one : jobs) {
      Job job = one.job();
      require(job.submit() >= from, "Job " + job.id() + " arrives before the replay begins.");
      require(
          job.processors() <= processors,
          "Job " + job.id() + " needs more than the site's " + processors + " processors.");
    }
    Meter meter = new Meter(site, recorded, from);
    if (method == GreenMethod.AT_ONCE) {
      List<Ran> runs = DispatchReplay.run(jobs, processors, DispatchMethod.EASY, progress);
      for (long end = end(runs, from); meter.nextSlot() < end; ) {
        meter.order(BatteryOrder.FOLLOW);
      }
      return meter.close(runs, late(runs), 0);
    }
    var scheduler = new GreenScheduler(this, meter);
    List<Ran> runs = Simulator.run(jobs, processors, scheduler, progress);
    scheduler.planBefore(end(runs, from));
    return meter.close(runs, late(runs), scheduler.staleSlots());
  }

  /** There is a slot at least, and one for the moment at which the last job ends. */
  private long end(List<Ran> runs, long from) {
    return Math.max(feedsEnd(from), runs.stream().mapToLong(Ran::end).max().orElse(from) + 1);
  }

  private List<Ran> late(List<Ran> runs) {
    return runs.stream().filter(this::isLate).toList();
  }

  private long feedsEnd(long from) {
    return Stream.of(recorded.solar(), recorded.price(), recorded.carbon())
        .filter(series -> !series.isEmpty())
        .mapToLong(series -> Feed.of(series).end())
        .max()
        .orElse(from);
  }

  private boolean isLate(Ran run) {
    return run.waitSeconds() > site.startWithin().toSeconds()
        || run.end() > run.job().deadline().orElse(Long.MAX_VALUE);
  }
}
