package dev.trimtab.algorithms.green.program;

import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Servers;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * One way in which the forecasts may turn out. On the mean alone, sun that others are expected to
 * use up is worth no more than night, and so no job would wait for it.
 *
 * @param extraKw what the jobs to come draw beyond their part in the program; it may be negative
 */
@SuppressWarnings("ArrayRecordComponent")
record Outcome(double chance, double[] solarKw, double[] extraKw) {
  /** Three equally likely values with a standard deviation of 1. */
  private static final double[] LUCK = {0, -1.22, 1.22};

  private static final double ARRIVALS_ERROR = 0.4;

  /** The middle one first; then a dull, busy one and a bright, quiet one. */
  static List<Outcome> of(Outlook outlook, Servers servers, Periods periods) {
    double[] sun = periods.means(slot -> outlook.solarKw()[slot]);
    double[] coming = periods.means(slot -> outlook.smallJobs()[slot] * servers.kwPerProcessor());
    return DoubleStream.of(LUCK)
        .mapToObj(
            luck -> {
              double[] solarKw = new double[sun.length];
              Arrays.setAll(solarKw, i -> sun[i] * (1 + luck * sunError(periods.leadHours(i))));
              double[] extraKw =
                  Arrays.stream(coming).map(kw -> -luck * ARRIVALS_ERROR * kw).toArray();
              return new Outcome(1.0 / LUCK.length, solarKw, extraKw);
            })
        .toList();
  }

  /** 3% of the forecast half an hour ahead, and 25% from half a day on. */
  private static double sunError(double leadHours) {
    return 0.25 * (1 - Math.exp(-leadHours / 4));
  }
}
