package dev.trimtab.connectors.simulation.batch;

/**
 * What a simulated batch system begins with.
 *
 * @param users whether they submit jobs of their own, as they have for a day by then
 * @param steerable whether it has start times and node power, as Slurm has and YARN has not
 */
public record BatchScenario(int nodes, boolean users, boolean steerable, double batteryKwh) {
  /** The CGDP paper's ten nodes, with no job and an empty battery. */
  public static final BatchScenario EMPTY =
      new BatchScenario(SolarSite.SITE.servers().count(), false, true, 0);

  public static final BatchScenario BUSY = new BatchScenario(EMPTY.nodes, true, true, 0);

  public BatchScenario withNodes(int count) {
    return new BatchScenario(count, users, steerable, batteryKwh);
  }

  public BatchScenario withBatteryAt(double kwh) {
    return new BatchScenario(nodes, users, steerable, kwh);
  }

  public BatchScenario likeYarn() {
    return new BatchScenario(nodes, users, false, batteryKwh);
  }
}
