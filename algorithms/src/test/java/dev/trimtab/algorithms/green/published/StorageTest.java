package dev.trimtab.algorithms.green.published;

import static dev.trimtab.algorithms.green.planning.GreenMethod.CGDP;
import static dev.trimtab.algorithms.green.planning.Scene.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.algorithms.green.planning.Scene;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** A steady load of 1 kW, and a battery of 1 kWh that keeps 0.8 of what it is given. */
class StorageTest {
  private static final double TINY = 1e-6;

  private static Scene steady(double level, double... price) {
    return new Scene(1, price.length)
        .price(price)
        .battery(new Battery(1, 2, 0.8), level)
        .running(job("steady", 1, price.length));
  }

  private static double[] chargeKw(Scene scene) {
    return scene.plan(CGDP).balance().chargeKw();
  }

  @Test
  void buysOnlyIfThePriceGapBeatsTheLoss() {
    // A stored kWh costs 0.10 / 0.8 = 0.125.
    assertThat(chargeKw(steady(0, 0.10, 0.13))).containsExactly(of(1.25, -1), within(TINY));
    assertThat(chargeKw(steady(0, 0.10, 0.12))).containsExactly(of(0, 0), within(TINY));
  }

  @Test
  void keepsWhatItHasForTheDearestHour() {
    assertThat(chargeKw(steady(1, 0.28, 0.29, 0.30))).containsExactly(of(0, 0, -1), within(TINY));
  }

  @Test
  void cyclesTwiceForTwoPeaks() {
    assertThat(chargeKw(steady(0, 0.1, 0.3, 0.1, 0.4)))
        .containsExactly(of(1.25, -1, 1.25, -1), within(TINY));
  }

  @Test
  void fillsAtTheMostNegativePriceAndGivesNothingAtAnother() {
    assertThat(chargeKw(steady(0, -0.1, -0.2, -0.1, 0.6)))
        .containsExactly(of(0, 1.25, 0, -1), within(TINY));
  }

  @Test
  void buysNothingThatTheSunWillBring() {
    assertThat(steady(0, 0.1, 0.1, 0.5).sun(1, 3, 0).plan(CGDP).balance().gridKw())
        .containsExactly(of(0, 0, 0), within(TINY));
  }

  @Test
  void staysWithinItsLeave() {
    Scene scene = steady(0.5, 0.1, 0.5);

    assertThat(chargeKw(scene.leave(new Epoch.Leave(true, true, false))))
        .containsExactly(of(0, -0.5), within(TINY));
    assertThat(chargeKw(scene.leave(new Epoch.Leave(true, false, true))))
        .containsExactly(of(-0.5, 0), within(TINY));
  }

  @Property(tries = 100, seed = "1")
  void steeringNeverCostsMoreThanLeavingItAlone(@ForAll long seed) {
    Random random = new Random(seed);
    Scene scene =
        steady(random.nextDouble(), random.doubles(12, -0.1, 0.5).toArray())
            .sun(random.doubles(12, 0, 1.5).toArray());

    EpochPlan plan = scene.plan(CGDP);

    assertThat(plan.balance().split().cost())
        .isLessThanOrEqualTo(plan.atOnceBalance().split().cost() + TINY);
  }

  private static double[] of(double... values) {
    return values;
  }
}
