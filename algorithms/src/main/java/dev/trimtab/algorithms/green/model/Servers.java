package dev.trimtab.algorithms.green.model;

import static dev.trimtab.algorithms.plan.Settings.require;

/**
 * A cluster of like servers. The watts are those of one.
 *
 * @param alwaysOn how many never sleep, such as those that hold data
 * @param wakeSeconds how long before its first job a sleeping server must be woken
 */
public record Servers(
    int count,
    int processorsEach,
    double busyWatts,
    double idleWatts,
    double sleepWatts,
    int alwaysOn,
    long wakeSeconds) {
  private static final int MOST_PROCESSORS = 100_000_000;

  public Servers {
    require(count >= 1, "servers must be 1 or more, got " + count);
    require(
        processorsEach >= 1 && processorsEach <= MOST_PROCESSORS / count,
        "processors-per-server must be 1 or more, and at most %d for all servers, got %d"
            .formatted(MOST_PROCESSORS, processorsEach));
    require(
        Double.isFinite(busyWatts) && busyWatts > 0,
        "busy-watts must be above 0, got " + busyWatts);
    require(
        sleepWatts >= 0 && sleepWatts <= busyWatts,
        "sleep-watts must be from 0 to busy-watts, got " + sleepWatts);
    require(
        idleWatts >= sleepWatts && idleWatts <= busyWatts,
        "idle-watts must be from sleep-watts to busy-watts, got " + idleWatts);
    require(
        alwaysOn >= 0 && alwaysOn <= count,
        "always-on must be from 0 to the number of servers, got " + alwaysOn);
    require(wakeSeconds >= 0, "wake-time must not be negative, got " + wakeSeconds + " s");
  }

  public int processors() {
    return count * processorsEach;
  }

  /** How many servers it takes to hold so many processors. */
  public int holding(long processors) {
    return (int) Math.min(count, (processors + processorsEach - 1) / processorsEach);
  }

  /** What one more busy processor adds, with its share of a server that would have slept. */
  public double kwPerProcessor() {
    return (busyWatts - (alwaysOn == count ? idleWatts : sleepWatts)) / processorsEach / 1000;
  }

  public double kw(double busyProcessors, double awakeServers) {
    double atRest = awakeServers * idleWatts + (count - awakeServers) * sleepWatts;
    return (atRest + busyProcessors / processorsEach * (busyWatts - idleWatts)) / 1000;
  }
}
