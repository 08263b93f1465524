package dev.trimtab.algorithms.green.model;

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

  public int processors() {
    return count * processorsEach;
  }

  public double kw(double busyProcessors, double awakeServers) {
    double atRest = awakeServers * idleWatts + (count - awakeServers) * sleepWatts;
    return (atRest + busyProcessors / processorsEach * (busyWatts - idleWatts)) / 1000;
  }
}
