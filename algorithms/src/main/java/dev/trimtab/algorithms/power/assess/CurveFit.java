package dev.trimtab.algorithms.power.assess;

import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Learns a host's watts against its load from how the two changed together. A fit to their levels
 * would take a step in idle power for the work of the load; here it spoils one change of many.
 */
public final class CurveFit {
  /** A smaller change of load, as a share of the host's cores, drowns in the meter's noise. */
  private static final double LEAST_CHANGE = 0.02;

  /** The newest changes count, so that a bent curve is followed where the host now works. */
  private static final int MOST_CHANGES = 48;

  private static final int FEWEST_CHANGES = 6;
  private static final int READINGS_FOR_LEVEL = 5;

  private CurveFit() {}

  /** Empty unless the load has changed several times, and the watts mostly went with it. */
  public static Optional<PowerCurve> learn(Series watts, Series load, double hostCores) {
    Pairs pairs = new Pairs(watts, load);
    double[] slopes = new double[MOST_CHANGES];
    int count = 0;
    if (!pairs.older()) {
      return Optional.empty();
    }
    double laterWatts = pairs.watts();
    double laterCores = pairs.cores();
    while (count < MOST_CHANGES && pairs.older()) {
      double change = laterCores - pairs.cores();
      if (Math.abs(change) > LEAST_CHANGE * hostCores) {
        slopes[count++] = (laterWatts - pairs.watts()) / change;
      }
      laterWatts = pairs.watts();
      laterCores = pairs.cores();
    }
    Arrays.sort(slopes, 0, count);
    if (count < FEWEST_CHANGES || !(slopes[count / 4] > 0)) {
      return Optional.empty();
    }
    double slope = slopes[count / 2];
    return Optional.of(
        new PowerCurve(
            idleWatts(watts, load, slope).orElseThrow(), slope, PowerCurve.Source.LEARNED));
  }

  /** Where a line of this slope through the newest readings meets no load. */
  static OptionalDouble idleWatts(Series watts, Series load, double slope) {
    Pairs pairs = new Pairs(watts, load);
    double[] levels = new double[READINGS_FOR_LEVEL];
    int count = 0;
    while (count < levels.length && pairs.older()) {
      levels[count++] = pairs.watts() - slope * pairs.cores();
    }
    Arrays.sort(levels, 0, count);
    return count == 0 ? OptionalDouble.empty() : OptionalDouble.of(Math.max(0, levels[count / 2]));
  }

  /** Walks back through the times that have both watts and a load. */
  private static final class Pairs {
    private final Series watts;
    private final Series load;
    private int atWatts;
    private int atLoad;

    Pairs(Series watts, Series load) {
      this.watts = watts;
      this.load =
          watts.isEmpty() ? watts : load.since(watts.lastTime() - Assessor.HISTORY.toSeconds());
      atWatts = watts.size();
      atLoad = this.load.size();
    }

    boolean older() {
      atWatts--;
      atLoad--;
      while (atWatts >= 0 && atLoad >= 0) {
        long lead = watts.time(atWatts) - load.time(atLoad);
        if (lead == 0 && Double.isFinite(watts() + cores())) {
          return true;
        }
        atWatts -= lead >= 0 ? 1 : 0;
        atLoad -= lead <= 0 ? 1 : 0;
      }
      return false;
    }

    double watts() {
      return watts.value(atWatts);
    }

    double cores() {
      return load.value(atLoad);
    }
  }
}
