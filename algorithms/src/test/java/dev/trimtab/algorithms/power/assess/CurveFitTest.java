package dev.trimtab.algorithms.power.assess;

import static dev.trimtab.algorithms.power.Rack.day;
import static dev.trimtab.algorithms.power.Rack.series;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.algorithms.series.Series;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class CurveFitTest {
  private final SplittableRandom random = new SplittableRandom(1);
  private final double[] cores = random.doubles(289, 5, 40).toArray();
  private final Series load = day(age -> cores[age]);

  @Test
  void findsALineThroughNoiseAndWildReadings() {
    Series watts = day(age -> age % 19 == 0 ? 2000 : 200 + 10 * cores[age] + random.nextInt(-3, 4));

    PowerCurve curve = CurveFit.learn(watts, load, 64).orElseThrow();

    assertThat(curve.wattsPerCore()).isCloseTo(10, within(0.3));
    assertThat(curve.idleWatts()).isCloseTo(200, within(10.0));
  }

  @Test
  void aStepInIdlePowerMovesTheLineButDoesNotTiltIt() {
    for (int stepAge : new int[] {3, 10, 100}) {
      Series slow = day(age -> 10 + 2 * Math.abs(age % 20 - 10));
      Series watts = day(age -> (age < stepAge ? 160 : 80) + 4 * slow.value(288 - age));

      assertThat(CurveFit.learn(watts, slow, 64))
          .contains(new PowerCurve(160, 4, PowerCurve.Source.LEARNED));
    }
  }

  /** The slope of 100 √c is 25 at 4 cores and 7.9 at 40. */
  @Test
  void followsABentCurveWhereTheHostWorksNow() {
    cores[0] = 4;
    double low = slopeOfRoot();
    cores[0] = 40;

    assertThat(low).isBetween(14.0, 25.0);
    assertThat(slopeOfRoot()).isBetween(7.9, 10.0);
  }

  @Test
  void learnsNothingFromAnIdleHostOrFromWattsThatDoNotFollow() {
    assertThat(CurveFit.learn(day(age -> 80), day(age -> 0.1), 64)).isEmpty();
    assertThat(CurveFit.learn(day(age -> 80), load, 64)).isEmpty();
    assertThat(CurveFit.learn(day(age -> 500 - cores[age]), load, 64)).isEmpty();
    assertThat(CurveFit.learn(day(age -> random.nextInt(200, 300)), load, 64)).isEmpty();
    assertThat(CurveFit.learn(day(age -> 80), series(), 64)).isEmpty();
  }

  @Test
  void pairsWattsWithTheLoadOfTheSameTime() {
    Series watts = day(age -> 200 + 10 * cores[age]);

    assertThat(CurveFit.learn(watts, load.before(load.time(200)), 64).orElseThrow().wattsPerCore())
        .isCloseTo(10, within(1e-9));
  }

  private double slopeOfRoot() {
    return CurveFit.learn(day(age -> 100 * Math.sqrt(cores[age])), day(age -> cores[age]), 64)
        .orElseThrow()
        .wattsPerCore();
  }
}
