package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.energy.GreenSite;
import dev.trimtab.delegates.loop.ChangeWindow;
import dev.trimtab.delegates.loop.ClusterTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * How long a job can be held, and still be started in time. Times are in epoch seconds.
 *
 * @param margin the seconds from its release to its start
 * @param time with the change windows that its start needs
 */
public record LastCall(Job job, long margin, ClusterTime time) {
  /** A batch system takes about this long to start a job whose time has come. */
  private static final long STARTING_SECONDS = 60;

  public static LastCall of(Job job, BatchSite site, List<ChangeWindow> windows) {
    long margin = site.green().map(GreenSite::site).map(LastCall::margin).orElse(STARTING_SECONDS);
    return new LastCall(job, margin, new ClusterTime(site.clock(), windows));
  }

  /** The last release that starts it by then, and meets its deadline. It may be past. */
  public long by(long start) {
    return inWindow(Math.min(start, forDeadline(job.processors())));
  }

  /** Those that are wanted, unless their longer time limit no longer fits from that release on. */
  public int processorsAt(long release, int wanted) {
    boolean fits =
        wanted >= job.processors()
            || job.deadline().isEmpty()
            || release <= inWindow(forDeadline(wanted));
    return fits ? wanted : job.processors();
  }

  private long forDeadline(int processors) {
    return Window.lastStart(job, processors) - margin;
  }

  private long inWindow(long release) {
    return time.lastOpenFor(Duration.ofSeconds(margin), Instant.ofEpochSecond(release))
        .map(Instant::getEpochSecond)
        .orElse(job.submit());
  }

  private static long margin(Site site) {
    return site.servers().wakeSeconds() + Math.min(STARTING_SECONDS, site.slot().toSeconds());
  }
}
