package dev.trimtab.algorithms.green.model;

import static dev.trimtab.algorithms.plan.Settings.require;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Ran;
import dev.trimtab.algorithms.jobs.RunTimes;
import dev.trimtab.algorithms.jobs.Started;
import java.util.List;

/**
 * All that a planner may know at one moment. Times are epoch seconds.
 *
 * @param feeds only what is known by now
 * @param arrivals the jobs that came in the last weeks, oldest first, to forecast those to come
 * @param leave what the plan may do besides moving jobs
 */
public record Epoch(
    long now,
    Site site,
    Goal goal,
    Feeds feeds,
    double batteryKwh,
    List<Waiting> waiting,
    List<Started> running,
    List<Job> arrivals,
    RunTimes runTimes,
    Leave leave) {

  /** A meter may read a little past full or empty, so the level is held to the battery's range. */
  public Epoch {
    require(Double.isFinite(batteryKwh), "level must be a number, got " + batteryKwh);
    batteryKwh = Math.max(0, Math.min(site.battery().capacityKwh(), batteryKwh));
  }

  public Epoch withWaiting(List<Waiting> others) {
    return new Epoch(
        now, site, goal, feeds, batteryKwh, others, running, arrivals, runTimes, leave);
  }

  /** The running jobs, each with its expected end. */
  public List<Ran> expectedRuns() {
    return running.stream()
        .map(one -> new Ran(one.job(), one.start(), runTimes.end(one, now), one.processors()))
        .toList();
  }

  /**
   * A replan has only the leave that was approved.
   *
   * @param deferArrivals whether the jobs yet to come may wait; those here have their own windows
   */
  public record Leave(boolean deferArrivals, boolean steerBattery, boolean chargeFromGrid) {
    public static final Leave ALL = new Leave(true, true, true);
  }
}
