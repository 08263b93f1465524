package dev.trimtab.algorithms.green.model;

import dev.trimtab.algorithms.jobs.Job;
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

  /** A replan has only the leave that was approved. */
  public record Leave(boolean deferArrivals, boolean steerBattery, boolean chargeFromGrid) {
    public static final Leave ALL = new Leave(true, true, true);
  }
}
