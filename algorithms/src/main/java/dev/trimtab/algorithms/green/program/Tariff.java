package dev.trimtab.algorithms.green.program;

import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Settlement;
import java.util.Arrays;

/**
 * What a kWh from the grid counts for, scaled so that 1 is usual whatever the goal and currency.
 *
 * @param afterwards what it counts for after the last period
 */
@SuppressWarnings("ArrayRecordComponent")
record Tariff(double[] byPeriod, double afterwards) {
  static Tariff of(Outlook outlook, Goal goal, Periods periods) {
    double[] weights = periods.means(slot -> outlook.weight(goal, slot));
    double size = Arrays.stream(weights).map(Math::abs).average().orElse(0);
    double scale = size > 0 ? size : 1;
    return new Tariff(
        Arrays.stream(weights).map(weight -> weight / scale).toArray(),
        Settlement.meanWeight(outlook, goal) / scale);
  }
}
