package dev.trimtab.algorithms.power.model;

/** A host's watts against the cores in use, as a line through its recent range. */
public record PowerCurve(double idleWatts, double wattsPerCore, Source source) {
  /** Where the line comes from, the best first. */
  public enum Source {
    /** The host's own readings. */
    LEARNED,
    /** Its stated idle and peak watts. */
    RATED,
    /** Other hosts, or a cautious guess. */
    ASSUMED
  }

  public static PowerCurve rated(double idleWatts, double peakWatts, double cores) {
    return new PowerCurve(idleWatts, (peakWatts - idleWatts) / cores, Source.RATED);
  }

  public double wattsAt(double cores) {
    return idleWatts + wattsPerCore * cores;
  }
}
