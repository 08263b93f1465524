package dev.trimtab.algorithms.green.program;

import static dev.trimtab.algorithms.green.planning.GreenMethod.CGDP;
import static dev.trimtab.algorithms.green.planning.GreenMethod.DEFAULT;
import static dev.trimtab.algorithms.green.planning.Scene.by;
import static dev.trimtab.algorithms.green.planning.Scene.job;
import static dev.trimtab.algorithms.green.planning.Scene.starts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.model.Timetable;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.algorithms.green.planning.Scene;
import dev.trimtab.algorithms.jobs.Scaling;
import java.util.Optional;
import java.util.OptionalLong;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class ProgramPlannerTest {
  private static final Offset<Double> CLOSE = within(1e-4);

  @Test
  void aWholeJobTakesTheCleanestWindowAsInLetsWaitAwhile() {
    EpochPlan plan =
        new Scene(1, 6)
            .price(5, 1, 4, 2, 2, 9)
            .goal(Goal.CARBON)
            .waiting(job("a", 1, 2), 4)
            .plan(DEFAULT);

    assertThat(starts(plan)).containsExactly("a at 3.0 on 1");
    assertThat(plan.atOnceBalance().split().carbonGrams()).isCloseTo(6, CLOSE);
    assertThat(plan.balance().split().carbonGrams()).isCloseTo(4, CLOSE);
  }

  @Test
  void theBatteryBuysEarlyAsInEmhass() {
    EpochPlan plan = halfAKwhInTheSecondHour(0.10, 0.30).plan(DEFAULT);

    assertThat(plan.balance().gridKw()).containsExactly(new double[] {0.5540, 0}, CLOSE);
    assertThat(plan.balance().split().cost()).isCloseTo(0.0554, CLOSE);
  }

  @Test
  void nothingIsBoughtWhereTheLossEatsTheGap() {
    assertThat(halfAKwhInTheSecondHour(0.28, 0.30).plan(DEFAULT).balance().chargeKw())
        .containsOnly(new double[] {0}, CLOSE);
  }

  @Test
  void nothingIsBoughtWithoutLeave() {
    Scene scene = halfAKwhInTheSecondHour(0.10, 0.30).leave(new Epoch.Leave(true, true, false));

    assertThat(scene.plan(DEFAULT).balance().chargeKw()).containsOnly(new double[] {0}, CLOSE);
  }

  @Test
  void storedEnergyIsKeptForTheDearestHour() {
    EpochPlan plan =
        new Scene(1, 3)
            .price(0.2, 0.5, 0.2)
            .battery(new Battery(1, 1, 0.5), 1)
            .running(job("a", 1, 3))
            .plan(DEFAULT);

    assertThat(plan.balance().chargeKw()).containsExactly(new double[] {0, -1, 0}, CLOSE);
  }

  @Test
  void aNegativePriceFillsTheBatteryOnceAndCurtailsNoMoreThanTheSunGives() {
    EpochPlan plan =
        new Scene(1, 4)
            .price(0.1, -0.2, -0.1, 0.1)
            .sun(0, 0.5, 0.5, 0)
            .battery(new Battery(1, 5, 0.5), 0)
            .waiting(job("a", 1, 1), 3)
            .plan(DEFAULT);

    assertThat(starts(plan)).containsExactly("a at 1.0 on 1");
    assertThat(plan.balance().chargeKw()).containsExactly(new double[] {0, 2, 0, 0}, CLOSE);
    assertThat(plan.balance().split().cost()).isCloseTo(-0.5, CLOSE);
  }

  @Test
  void noFinalLevelMakesItWasteSun() {
    EpochPlan plan =
        new Scene(1, 3)
            .price(0.1, 0.1, 0.1)
            .sun(1, 1, 1)
            .battery(new Battery(5, 5, 1), 1)
            .plan(DEFAULT);

    assertThat(plan.balance().finalKwh()).isCloseTo(4, CLOSE);
    assertThat(plan.balance().split().wastedKwh()).isCloseTo(0, CLOSE);
  }

  @Test
  void noJobWaitsForNothing() {
    Scene scene = new Scene(2, 6).waiting(job("a", 1, 1), 4).waiting(job("b", 1, 2), 3);

    assertThat(timetable(scene).bookings()).extracting(Booking::start).containsOnly(Scene.NOW);
  }

  @Test
  void aJobThatScalesWidensToFitTheSun() {
    var scaling = Optional.of(new Scaling(1, 4, 0));
    Scene scene =
        new Scene(4, 8).sun(0, 0, 6, 0, 0, 0, 0, 0).waiting(job("a", 1, 4, 4, by(8), scaling), 4);

    assertThat(starts(scene.plan(DEFAULT))).containsExactly("a at 2.0 on 4");
  }

  @Test
  void likeJobsShareTheSunWithinTheCluster() {
    Scene scene = new Scene(100, 5).sun(0, 0, 200, 200, 0);
    for (int i = 0; i < 200; i++) {
      scene.waiting(job("j" + i, 1, 1), 4);
    }

    assertThat(scene.plan(DEFAULT).balance().loadKw())
        .containsExactly(new double[] {0, 0, 100, 100, 0}, CLOSE);
  }

  @Test
  void aJobWaitsForSunThatOthersAreExpectedToJustUseUp() {
    Scene scene =
        new Scene(9, 4).sun(0, 0, 4, 0).smallJobs(0, 0, 0, 4, 0).waiting(job("a", 1, 1), 3);

    assertThat(timetable(scene).bookings()).extracting(Booking::start).containsOnly(Scene.hour(2));
  }

  @Test
  void aDeadlineHoldsEvenIfTheJobsTakeAllTheTimeTheyAskedFor() {
    Scene scene = new Scene(1, 8).sun(0, 0, 0, 0, 9, 9, 0, 0);
    for (String id : new String[] {"a", "b"}) {
      scene.waiting(job(id, 1, 1, 3, OptionalLong.empty(), Optional.empty()), 5);
    }

    assertThat(timetable(scene).bookings().stream().mapToLong(Booking::start).min().orElseThrow())
        .isLessThanOrEqualTo(Scene.hour(2));
  }

  @Test
  void aSolveThatFailsLeavesCgdpsPlan() {
    Scene scene = new Scene(1, 6).price(5, 1, 4, 2, 2, 9).waiting(job("a", 1, 2), 4);

    assertThat(
            new EpochProgram(scene.epoch(), scene.outlook(), timetable(scene).bookings()).solve(0))
        .isEmpty();
    assertThat(new ProgramPlanner(0).plan(scene.epoch(), scene.outlook()))
        .usingRecursiveComparison()
        .isEqualTo(scene.plan(CGDP).timetable());
  }

  private static Timetable timetable(Scene scene) {
    return ProgramPlanner.USUAL.plan(scene.epoch(), scene.outlook());
  }

  /** EMHASS loses 5% each way. */
  private static Scene halfAKwhInTheSecondHour(double... prices) {
    return new Scene(1, 2)
        .servers(new Servers(1, 1, 500, 0, 0, 0, 0))
        .price(prices)
        .battery(new Battery(0.5, 1, 0.95 * 0.95), 0)
        .waiting(job("a", 1, 1), 1, 1);
  }
}
