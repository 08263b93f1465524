package dev.trimtab.algorithms.green.planning;

import static dev.trimtab.algorithms.green.planning.Scene.HOUR;
import static dev.trimtab.algorithms.green.planning.Scene.by;
import static dev.trimtab.algorithms.green.planning.Scene.hour;
import static dev.trimtab.algorithms.green.planning.Scene.job;
import static dev.trimtab.algorithms.green.planning.Scene.starts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Waiting;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Scaling;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.series.Series;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EpochPlanningTest {
  private static final double TINY = 1e-6;

  private static Job due(String id, double hours, double askedHours, double deadline) {
    return job(id, 1, hours, askedHours, by(deadline), Optional.empty());
  }

  private static Series hourly(long from, double... values) {
    return Series.of(
        LongStream.range(0, values.length).map(i -> from + i * HOUR).toArray(), values);
  }

  @Test
  void atOnceALaterJobFillsAGapOnlyIfItDelaysNoEarlierOne() {
    Scene scene =
        new Scene(2, 6)
            .running(job("running", 1, 2))
            .waiting(job("wide", 2, 1), 6)
            .waiting(job("long", 1, 3), 6)
            .waiting(job("short", 1, 2), 6);

    assertThat(starts(scene.plan(GreenMethod.AT_ONCE)))
        .containsExactly("wide at 2.0 on 2", "long at 3.0 on 1", "short at 0.0 on 1");
  }

  @ParameterizedTest
  @EnumSource
  void theLatestStartFollowsFromTheTimeAskedFor(GreenMethod method) {
    EpochPlan plan =
        new Scene(1, 6).sun(0, 0, 0, 0, 1, 0).waiting(due("a", 1, 3, 5), 6).plan(method);

    assertThat(plan.timetable().bookings().get(0).start()).isLessThanOrEqualTo(hour(2));
    assertThat(plan.late()).isEmpty();
  }

  @Test
  void roomIsLeftForAJobThatTakesAllOfItsTime() {
    Scene scene = new Scene(1, 8).waiting(due("a", 1, 3, 7), 8).waiting(due("b", 1, 3, 8), 8);

    assertThat(starts(scene.plan(GreenMethod.CGDP_BASIC)))
        .containsExactly("a at 2.0 on 1", "b at 5.0 on 1");
  }

  @ParameterizedTest
  @EnumSource
  void aDeadlineThatCannotBeMetIsNamedAndItsJobRunsFirst(GreenMethod method) {
    EpochPlan plan =
        new Scene(1, 6).sun(0, 0, 0, 1, 1, 1).waiting(due("a", 3, 3, 2), 6).plan(method);

    assertThat(starts(plan)).containsExactly("a at 0.0 on 1");
    assertThat(plan.late())
        .containsExactly(
            new Skip(
                "a",
                "It cannot start before 2024-06-03T00:00:00Z. With the time that it asks for it"
                    + " ends at 2024-06-03T03:00:00Z, past its deadline of 2024-06-03T02:00:00Z."));
  }

  @ParameterizedTest
  @EnumSource
  void aJobThatFindsNoRoomInTimeIsNamed(GreenMethod method) {
    EpochPlan plan =
        new Scene(1, 6).running(job("running", 1, 3)).waiting(job("a", 1, 1), 2).plan(method);

    assertThat(starts(plan)).containsExactly("a at 3.0 on 1");
    assertThat(plan.late())
        .extracting(Skip::reason)
        .containsExactly(
            "The cluster has no room for it until 2024-06-03T03:00:00Z."
                + " It was to start by 2024-06-03T02:00:00Z.");
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "AT_ONCE")
  void aDeadlineThatRunningAtOnceWouldMissIsMet(GreenMethod method) {
    Scene scene =
        new Scene(1, 6).waiting(job("long", 1, 3), 3).waiting(due("pressing", 1, 1, 2), 6);

    assertThat(scene.plan(GreenMethod.AT_ONCE).late()).hasSize(1);
    assertThat(scene.plan(method).late()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aJobLargerThanTheClusterIsNamedAndLeftOut(GreenMethod method) {
    Job shrinks = job("shrinks", 8, 1, 1, by(2), Optional.of(new Scaling(2, 8, 0)));
    EpochPlan plan = new Scene(4, 6).waiting(job("huge", 5, 1), 2).waiting(shrinks, 2).plan(method);

    assertThat(starts(plan)).containsExactly("shrinks at 0.0 on 4");
    assertThat(plan.late())
        .containsExactly(
            new Skip(
                "huge",
                "It needs 5 processors and the cluster has 4, so it is left out of the plan."));
    assertThat(plan.balance().split().gridKwh()).isCloseTo(8, within(TINY));
  }

  @Test
  void withAStaleOrMissingFeedJobsJustRun() {
    Series old = hourly(hour(-6), 0, 0);
    Series fresh = hourly(hour(-3), 0, 0);
    Scene scene = new Scene(1, 3).sun(0, 1, 0).waiting(job("a", 1, 1), 2);

    EpochPlan stale = scene.feeds(new Feeds(old, fresh, fresh)).plan(GreenMethod.CGDP);
    EpochPlan noPrices =
        scene.goal(Goal.COST).feeds(new Feeds(fresh, Feeds.MISSING, fresh)).plan(GreenMethod.CGDP);

    assertThat(starts(stale)).containsExactly("a at 0.0 on 1");
    assertThat(stale.whyAtOnce())
        .contains(
            "The solar feed is stale: its last value is for 2024-06-02T19:00:00Z,"
                + " so jobs run at once.");
    assertThat(noPrices.whyAtOnce()).contains("The price feed is missing, so jobs run at once.");
  }

  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "GREENHADOOP", "CGDP"})
  void aSiteWithNoPanelsNeedsOnlyItsGoalsFeed(GreenMethod method) {
    EpochPlan plan =
        new Scene(1, 3)
            .price(0.2, -0.1, 0.2)
            .feeds(new Feeds(Feeds.MISSING, hourly(hour(0), 0.2, -0.1, 0.2), Feeds.MISSING))
            .waiting(job("a", 1, 1), 2)
            .plan(method);

    assertThat(plan.whyAtOnce()).isEmpty();
    assertThat(plan.balance().split().cost()).isCloseTo(-0.1, within(TINY));
  }

  @ParameterizedTest
  @EnumSource
  void withNoJobsTheSunStillFillsTheBatteryAndOnlyTheRestIsWasted(GreenMethod method) {
    EpochPlan plan = new Scene(2, 3).sun(0, 2, 2).battery(new Battery(4, 2, 1), 1).plan(method);

    assertThat(plan.balance().levelKwh()).containsExactly(1, 3, 4);
    assertThat(plan.balance().split().wastedKwh()).isCloseTo(1, within(TINY));
    assertThat(plan.balance().awake()).containsOnly(0);
  }

  @Test
  void theDefaultMakesNoJobWaitForNothing() {
    Scene scene = new Scene(1, 6).waiting(job("a", 1, 1), 4);

    assertThat(starts(scene.plan(GreenMethod.DEFAULT))).containsExactly("a at 0.0 on 1");
  }

  @Test
  void workThatIsPutOffPastTheHorizonSavesNothing() {
    EpochPlan plan = new Scene(1, 3).waiting(job("a", 1, 3), 2).plan(GreenMethod.CGDP_BASIC);

    assertThat(plan.balance().gridKw()).containsExactly(0, 0, 1);
    assertThat(plan.balance().split().gridKwh()).isCloseTo(3, within(TINY));
    assertThat(plan.atOnceBalance().split().gridKwh()).isCloseTo(3, within(TINY));
  }

  @Test
  void emptyingTheBatterySavesNothing() {
    // At once the job takes 1 kWh from the battery and 1 from the grid, and the sun then fills it.
    // Put off, it wastes that sun and leaves the battery empty.
    EpochPlan plan =
        new Scene(2, 3)
            .sun(0, 1, 0)
            .battery(new Battery(1, 1, 1), 1)
            .waiting(job("a", 2, 1), 2)
            .plan(GreenMethod.CGDP_BASIC);

    assertThat(plan.atOnceBalance().split().gridKwh()).isCloseTo(1, within(TINY));
    assertThat(plan.balance().split().gridKwh()).isCloseTo(2, within(TINY));
  }

  @ParameterizedTest
  @CsvSource({"2024-03-31, 23", "2024-10-27, 25"})
  void aDayOnWhichTheClocksChangeHasASlotForEachHour(LocalDate day, int hours) {
    ZoneId berlin = ZoneId.of("Europe/Berlin");
    long midnight = day.atStartOfDay(berlin).toEpochSecond();
    long lastHour = day.atTime(23, 0).atZone(berlin).toEpochSecond();
    double[] prices = new double[48];
    Arrays.setAll(prices, i -> i == hours - 1 ? 0.1 : 0.3);
    Epoch like = new Scene(1, 24).smallJobs(24).epoch();
    Epoch epoch =
        new Epoch(
            midnight,
            like.site(),
            Goal.COST,
            new Feeds(Feeds.MISSING, hourly(midnight, prices), Feeds.MISSING),
            0,
            List.of(new Waiting(job("a", 1, 1), midnight, lastHour + 2 * HOUR)),
            List.of(),
            List.of(),
            like.runTimes(),
            like.leave());

    for (GreenMethod method : List.of(GreenMethod.DEFAULT, GreenMethod.CGDP)) {
      EpochPlan plan = EpochPlanning.plan(epoch, method);

      assertThat(plan.timetable().bookings().get(0).start()).isEqualTo(lastHour);
      assertThat(plan.outlook().slots().indexOf(lastHour)).isEqualTo(hours - 1);
    }
  }
}
