package dev.trimtab.algorithms.dispatch;

/** A share from 0 to 1 for each resource of a node, or the weight of each. */
public record Loads(double cpu, double memory, double disk, double network) {
  public static final Loads EQUAL_WEIGHTS = new Loads(1, 1, 1, 1);

  /** Not a number stands for a load that is not measured. */
  public static final double UNKNOWN = Double.NaN;
}
