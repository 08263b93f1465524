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

  /** About what one VM uses, and so the distance over which the slope has to hold. */
  private static final double LEAST_DISTANCE = 0.05;

  /** How many times steeper or flatter than usual the curve may be at the present load. */
  private static final double MOST_BEND = 2;

  private static final int MOST_SLOPES = 24;
  private static final int FEWEST_SLOPES = 6;
  private static final int READINGS_FOR_LEVEL = 5;

  private CurveFit() {}

  /** Empty unless the load has changed several times, and the watts mostly went with it. */
  public static Optional<PowerCurve> learn(Series watts, Series load, double hostCores) {
    OptionalDouble found = usualSlope(new Pairs(watts, load), hostCores);
    if (found.isEmpty()) {
      return Optional.empty();
    }
    double usual = found.getAsDouble();
    double here = slopeHere(new Pairs(watts, load), hostCores, usual).orElse(usual);
    double slope = Math.max(usual / MOST_BEND, Math.min(usual * MOST_BEND, here));
    double idle = idleWatts(watts, load, slope).orElseThrow();
    return Optional.of(new PowerCurve(idle, slope, PowerCurve.Source.LEARNED));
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

  /** From the newest changes between one reading and the next. */
  private static OptionalDouble usualSlope(Pairs pairs, double hostCores) {
    double[] slopes = new double[MOST_SLOPES];
    int count = 0;
    while (count < MOST_SLOPES && pairs.older()) {
      if (Math.abs(pairs.coresChange()) > LEAST_CHANGE * hostCores) {
        slopes[count++] = pairs.wattsChange() / pairs.coresChange();
      }
    }
    return agreed(slopes, count);
  }

  /**
   * From the newest reading to those at other loads, since real curves flatten as the load rises.
   * It looks no further back than a jump in watts that the load does not explain.
   */
  private static OptionalDouble slopeHere(Pairs pairs, double hostCores, double usual) {
    pairs.older();
    double watts = pairs.watts();
    double cores = pairs.cores();
    double distance = LEAST_DISTANCE * hostCores;
    double[] slopes = new double[MOST_SLOPES];
    int count = 0;
    while (count < MOST_SLOPES && pairs.older() && !jumps(pairs, usual, distance)) {
      if (Math.abs(cores - pairs.cores()) > distance) {
        slopes[count++] = (watts - pairs.watts()) / (cores - pairs.cores());
      }
    }
    return agreed(slopes, count);
  }

  private static boolean jumps(Pairs pairs, double usual, double distance) {
    double unexplained = pairs.wattsChange() / usual - pairs.coresChange();
    return Math.abs(unexplained) > distance + Math.abs(pairs.coresChange());
  }

  /** The median, if there are enough slopes and three in four of them rise. */
  private static OptionalDouble agreed(double[] slopes, int count) {
    Arrays.sort(slopes, 0, count);
    return count >= FEWEST_SLOPES && slopes[count / 4] > 0
        ? OptionalDouble.of(slopes[count / 2])
        : OptionalDouble.empty();
  }
}
