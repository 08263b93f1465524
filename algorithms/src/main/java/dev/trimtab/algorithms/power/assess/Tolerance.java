package dev.trimtab.algorithms.power.assess;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.features.Past;
import dev.trimtab.algorithms.series.Series;
import java.util.Optional;

/**
 * ECPRF's guard against a wrong forecast. Three steps are forecast from two readings ago, and the
 * third, which is still to come, is trusted if the first two came close.
 */
public record Tolerance(double forecastWatts, boolean trusted) {
  private static final double WATTS = 20;
  private static final int CHECKED = 2;

  /** Empty until there are three readings. */
  public static Optional<Tolerance> of(Series watts, Forecaster forecaster) {
    if (watts.size() <= CHECKED) {
      return Optional.empty();
    }
    Series checks = watts.last(CHECKED);
    Series known = watts.before(checks.time(0));
    double[] forecast = forecaster.forecast(Load.of(known), CHECKED + 1);
    // Across a gap, the readings are not of the times that were forecast.
    boolean trusted =
        2 * (checks.lastTime() - known.lastTime()) <= (2 * CHECKED + 1) * Past.periodOf(watts);
    for (int step = 0; step < CHECKED; step++) {
      trusted &= Math.abs(forecast[step] - checks.value(step)) <= WATTS;
    }
    return Double.isFinite(forecast[CHECKED])
        ? Optional.of(new Tolerance(forecast[CHECKED], trusted))
        : Optional.empty();
  }
}
