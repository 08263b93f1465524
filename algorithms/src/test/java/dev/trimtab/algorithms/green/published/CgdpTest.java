package dev.trimtab.algorithms.green.published;

import static dev.trimtab.algorithms.green.planning.GreenMethod.CGDP;
import static dev.trimtab.algorithms.green.planning.GreenMethod.CGDP_BASIC;
import static dev.trimtab.algorithms.green.planning.GreenMethod.GREENHADOOP;
import static dev.trimtab.algorithms.green.planning.Scene.by;
import static dev.trimtab.algorithms.green.planning.Scene.job;
import static dev.trimtab.algorithms.green.planning.Scene.starts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.algorithms.green.planning.GreenMethod;
import dev.trimtab.algorithms.green.planning.Scene;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Scaling;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each step of the paper, on a scene that was worked by hand. */
class CgdpTest {
  private static final double TINY = 1e-6;

  /** It takes 4 h on one server, 2.5 h on two, 2 h on three, 1.75 h on four: 4, 5, 6 or 7 kWh. */
  private static Job scalable(int processors, double hours, double deadline) {
    return job("a", processors, hours, hours, by(deadline), Optional.of(new Scaling(1, 4, 0.25)));
  }

  @ParameterizedTest
  @CsvSource({"6, a at 2.0 on 1", "3, a at 0.0 on 2", "2, a at 0.0 on 3", "1, a at 0.0 on 4"})
  void aJobGetsTheFewestServersThatMeetItsDeadline(double deadline, String expected) {
    Scene scene = new Scene(4, 6).waiting(scalable(1, 4, deadline), 6);

    assertThat(starts(scene.plan(CGDP_BASIC))).containsExactly(expected);
  }

  @Test
  void aServerThatIsAwakeAnywayIsFilled() {
    // One of four processors draws 850 W for 4 h, and all four draw 1000 W for 1.75 h.
    Scene scene =
        new Scene(2, 6)
            .servers(new Servers(2, 4, 1000, 800, 0, 0, 0))
            .waiting(scalable(1, 4, 6), 6);

    assertThat(starts(scene.plan(CGDP_BASIC))).containsExactly("a at 4.0 on 4");
  }

  @Test
  void theBasicPlanStartsEachJobInItsLastSlot() {
    Scene scene =
        new Scene(2, 6)
            .sun(2, 0, 0, 0, 0, 0)
            .waiting(job("a", 1, 1), 2.5)
            .waiting(job("b", 1, 1), 4);

    assertThat(starts(scene.plan(CGDP_BASIC))).containsExactly("a at 2.0 on 1", "b at 4.0 on 1");
  }

  @Test
  void jobsLeaveASlotThatExceedsTheCluster() {
    Scene scene =
        new Scene(2, 4)
            .waiting(job("a", 2, 1), 3)
            .waiting(job("b", 1, 1), 3)
            .waiting(job("c", 1, 1), 3)
            .waiting(job("d", 2, 1), 3);

    assertThat(starts(scene.plan(CGDP_BASIC)))
        .containsExactly("a at 3.0 on 2", "b at 2.0 on 1", "c at 2.0 on 1", "d at 1.0 on 2");
  }

  @Test
  void theEarliestDeadlineGoesFirstInASlot() {
    Scene scene =
        new Scene(1, 4)
            .waiting(job("c", 1, 0.25), 2.9)
            .waiting(job("a", 1, 0.25), 2.7)
            .waiting(job("b", 1, 0.25), 2.8);

    assertThat(starts(scene.plan(CGDP_BASIC)))
        .containsExactly("c at 2.5 on 1", "a at 2.0 on 1", "b at 2.25 on 1");
    assertThat(starts(scene.sun(0, 1, 0, 0).plan(CGDP)))
        .containsExactly("c at 1.5 on 1", "a at 1.0 on 1", "b at 1.25 on 1");
  }

  @Test
  void slackPastTheEpochHasAQueueOfItsOwn() {
    Scene scene =
        new Scene(3, 6)
            .epochHours(2)
            .waiting(job("a", 1, 1), 5)
            .waiting(job("b", 1, 1), 1.5)
            .waiting(job("c", 1, 1), 2);

    assertThat(Draft.onLeastEnergy(scene.epoch(), scene.outlook()).queues())
        .isEqualTo(new Queues(List.of(List.of(), List.of(1)), List.of(2, 0)));
  }

  @Test
  void jobsAdvanceToTheSunThatIsLeft() {
    EpochPlan plan =
        new Scene(3, 6)
            .sun(0, 1, 1, 1, 0, 0)
            .waiting(job("a", 1, 2), 4)
            .waiting(job("b", 1, 1), 5)
            .waiting(job("c", 1, 1), 5.5)
            .plan(CGDP);

    assertThat(starts(plan)).containsExactly("a at 1.0 on 1", "b at 3.0 on 1", "c at 5.0 on 1");
    assertThat(plan.balance().split().gridKwh()).isCloseTo(1, within(TINY));
    assertThat(plan.atOnceBalance().split().gridKwh()).isCloseTo(3, within(TINY));
  }

  @Test
  void aJobIsDelayedToSunThatAnotherLeft() {
    // While b is to run in hour 3, a does best in hour 1. Then b advances to hour 0, where a may
    // not start.
    Scene scene =
        new Scene(2, 5)
            .sun(1, 0.5, 0, 0.8, 0)
            .waiting(job("a", 1, 1), 1, 4)
            .waiting(job("b", 1, 1), 3);
    Draft draft = Draft.onLeastEnergy(scene.epoch(), scene.outlook());
    draft.move(0, 1);
    assertThat(draft.booking(0).start()).isEqualTo(Scene.hour(1));

    Shifts.advanceAndDelay(draft);

    assertThat(draft.booking(0).start()).isEqualTo(Scene.hour(3));
    assertThat(draft.booking(1).start()).isEqualTo(Scene.hour(0));
  }

  @Test
  void serversAreAddedToFitAJobIntoTheSun() {
    // The grid gives 2 kWh for one server, 1 kWh for two, and nothing for three.
    EpochPlan plan = new Scene(4, 6).sun(0, 3, 3, 0, 0, 0).waiting(scalable(1, 4, 6), 6).plan(CGDP);

    assertThat(starts(plan)).containsExactly("a at 1.0 on 3");
    assertThat(plan.balance().split().gridKwh()).isCloseTo(0, within(TINY));
  }

  @Test
  void serversAreRemovedWhereTheyWouldNeedTheGrid() {
    Scene scene = new Scene(4, 6).sun(0, 1, 1, 1, 1, 0).waiting(scalable(3, 2, 6), 1);
    Draft draft = new Draft(scene.epoch(), scene.outlook(), Window::asked);

    Shifts.addAndRemove(draft, scene.epoch().site().servers());

    assertThat(draft.booking(0).processors()).isEqualTo(1);
    assertThat(draft.booking(0).start()).isEqualTo(Scene.hour(1));
  }

  @Test
  void aJobLeavesSunToABatteryIfThatSavesMoreThanItLoses() {
    // Three servers use all 6 kWh of sun. One uses 2 of them at once, and 2 of the 3.2 stored.
    Scene scene = new Scene(4, 6).sun(0, 3, 3, 0, 0, 0).waiting(scalable(1, 4, 6), 6);

    EpochPlan plan = scene.battery(new Battery(4, 4, 0.8), 0).plan(CGDP);
    EpochPlan lossy = scene.battery(new Battery(4, 4, 0.3), 0).plan(CGDP);

    assertThat(starts(plan)).containsExactly("a at 1.0 on 1");
    assertThat(plan.balance().finalKwh()).isCloseTo(1.2, within(TINY));
    assertThat(starts(lossy)).containsExactly("a at 1.0 on 3");
  }

  @Test
  void smallJobsThatAreForecastWaitForSunIfTheyMay() {
    Scene scene = new Scene(2, 4).epochHours(1).sun(0, 1, 0.5, 0).smallJobs(3, 2, 0, 0, 0);

    assertThat(scene.plan(CGDP_BASIC).timetable().comingJobs()).containsExactly(0, 0, 0, 2);
    assertThat(scene.plan(CGDP).balance().split().gridKwh()).isCloseTo(0.5, within(TINY));
    assertThat(scene.leave(new Epoch.Leave(false, true, true)).plan(CGDP).timetable().comingJobs())
        .containsExactly(2, 0, 0, 0);
  }

  @Test
  void aJobAvoidsSunThatSmallJobsWillNeed() {
    Scene scene =
        new Scene(2, 4).sun(1, 1, 0, 0).smallJobs(0, 1, 0, 0, 0).waiting(job("a", 1, 1), 3);

    assertThat(starts(scene.plan(CGDP))).containsExactly("a at 1.0 on 1");
  }

  @ParameterizedTest
  @EnumSource(names = {"CGDP", "GREENHADOOP"})
  void jobsTakeANegativePriceThenSunThenTheCheapestHour(GreenMethod method) {
    EpochPlan plan =
        new Scene(1, 6)
            .price(0.3, -0.1, 0.4, 0.1, 0.2, 0.5)
            .sun(0, 0, 1, 0, 0, 0)
            .waiting(job("a", 1, 1), 5)
            .waiting(job("b", 1, 1), 5.1)
            .waiting(job("c", 1, 1), 5.2)
            .plan(method);

    assertThat(plan.balance().loadKw()).containsExactly(0, 1, 1, 1, 0, 0);
    assertThat(plan.balance().split().cost()).isCloseTo(0, within(TINY));
  }

  @Test
  void greenHadoopNeitherResizesNorSteersTheBattery() {
    EpochPlan plan =
        new Scene(4, 6)
            .price(1, 9, 9, 9, 9, 9)
            .sun(0, 0, 3, 3, 0, 0)
            .battery(new Battery(4, 4, 0.9), 0)
            .waiting(scalable(3, 2, 6), 6)
            .plan(GREENHADOOP);

    assertThat(starts(plan)).containsExactly("a at 2.0 on 3");
    assertThat(plan.timetable().orders()).containsOnly(BatteryOrder.FOLLOW);
  }
}
