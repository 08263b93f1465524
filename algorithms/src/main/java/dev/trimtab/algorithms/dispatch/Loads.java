package dev.trimtab.algorithms.dispatch;

/** A share from 0 to 1 for each resource of a node, or the weight of each. */
public record Loads(double cpu, double memory, double disk, double network) {
  public static final Loads EQUAL_WEIGHTS = new Loads(1, 1, 1, 1);

  /** Not a number stands for a load that is not measured. */
  public static final double UNKNOWN = Double.NaN;

  /** The weighted mean. A load that is not measured counts as full, so it attracts no job. */
  public double weighted(Loads weights) {
    double sum =
        weights.cpu * orFull(cpu)
            + weights.memory * orFull(memory)
            + weights.disk * orFull(disk)
            + weights.network * orFull(network);
    return sum == 0 ? 0 : sum / (weights.cpu + weights.memory + weights.disk + weights.network);
  }

  private static double orFull(double load) {
    return Double.isNaN(load) ? 1 : load;
  }
}
