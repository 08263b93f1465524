package dev.trimtab.algorithms.power.assess;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.features.Past;
import dev.trimtab.algorithms.series.Series;
import java.util.Optional;

/**
 * ECPRF's guard against a wrong forecast. Three steps are forecast from two readings ago, and the
 * third, which is still to come, is trusted if the first two came close.
 *
 * @param forecastWatts that third step. If it is not trusted, one from the newest reading takes its
 *     place, to be shown and not to be decided on.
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
    boolean trusted = !spansGap(watts);
    for (int step = 0; step < CHECKED; step++) {
      trusted &= Math.abs(forecast[step] - checks.value(step)) <= WATTS;
    }
    double next = trusted ? forecast[CHECKED] : forecaster.forecast(Load.of(watts), 1)[0];
    return Double.isFinite(next) ? Optional.of(new Tolerance(next, trusted)) : Optional.empty();
  }

  /** If so, the readings are not of the times that were forecast. */
  private static boolean spansGap(Series watts) {
    long span = watts.lastTime() - watts.last(CHECKED + 1).time(0);
    return span > (CHECKED + 0.5) * Past.periodOf(watts);
  }
}
