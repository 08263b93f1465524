package dev.trimtab.algorithms.green.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.green.model.Balance;
import dev.trimtab.algorithms.green.model.Balances;
import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.EnergySplit;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.green.model.Waiting;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Ran;
import dev.trimtab.algorithms.jobs.Scaling;
import dev.trimtab.algorithms.plan.Skip;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What holds of every method's plan, checked apart from the code that books and accounts. */
class EveryMethodTest {
  private static final double TINY = 1e-6;

  @Property(tries = 600, seed = "1")
  void aPlanIsPossible(@ForAll long seed, @ForAll GreenMethod method) {
    EpochPlan plan = new RandomEpochs(seed).plan(method);

    energyBalances(plan);
    theBatteryKeepsItsLimits(plan);
    theClusterIsNeverExceeded(plan);
    windowsAreKeptOrNamed(plan);
    leaveIsKept(plan);
  }

  @Property(tries = 200, seed = "2")
  void noMoreJobsAreLateThanAtOnce(@ForAll long seed, @ForAll GreenMethod method) {
    assertThat(new RandomEpochs(seed).plan(method).late())
        .hasSizeLessThanOrEqualTo(new RandomEpochs(seed).plan(GreenMethod.AT_ONCE).late().size());
  }

  @Property(tries = 60, seed = "3")
  void theDefaultSpendsMoreThanAtOnceOnlyToMeetADeadline(@ForAll long seed) {
    EpochPlan plan = new RandomEpochs(seed).plan(GreenMethod.DEFAULT);
    Goal goal = plan.epoch().goal();

    if (plan.late().size() == new RandomEpochs(seed).plan(GreenMethod.AT_ONCE).late().size()) {
      assertThat(plan.balance().split().spent(goal))
          .isLessThanOrEqualTo(plan.atOnceBalance().split().spent(goal));
    }
  }

  @Property(tries = 50, seed = "4")
  void aPlanRepeats(@ForAll long seed, @ForAll GreenMethod method) {
    assertThat(new RandomEpochs(seed).plan(method).timetable())
        .usingRecursiveComparison()
        .isEqualTo(new RandomEpochs(seed).plan(method).timetable());
  }

  private static void energyBalances(EpochPlan plan) {
    Balance balance = Balances.of(plan.epoch(), plan.outlook(), plan.timetable());
    EnergySplit split = balance.split();
    double used = kwh(plan, balance.loadKw());
    double stored = balance.finalKwh() - plan.epoch().batteryKwh();

    assertThat(split.usedKwh()).isCloseTo(used, within(TINY));
    assertThat(split.gridKwh()).isCloseTo(kwh(plan, balance.gridKw()), within(TINY));
    assertThat(split.gridKwh() + kwh(plan, plan.outlook().solarKw()))
        .isCloseTo(used + stored + split.wastedKwh(), within(TINY));
    assertThat(
            List.of(split.gridStoredKwh(), split.solarKwh(), split.batteryKwh(), split.wastedKwh()))
        .allMatch(part -> part > -TINY);
  }

  private static void theBatteryKeepsItsLimits(EpochPlan plan) {
    Battery battery = plan.epoch().site().battery();
    assertThat(Arrays.stream(plan.balance().levelKwh()))
        .allMatch(level -> level >= 0 && level <= battery.capacityKwh());
    assertThat(Arrays.stream(plan.balance().chargeKw()))
        .allMatch(kw -> Math.abs(kw) <= battery.maxKw() + TINY);
  }

  private static void theClusterIsNeverExceeded(EpochPlan plan) {
    Servers servers = plan.epoch().site().servers();
    Slots slots = plan.outlook().slots();
    List<Ran> runs = new ArrayList<>(plan.epoch().expectedRuns());
    plan.timetable().bookings().forEach(booking -> runs.add(booking.run()));
    for (Ran run : runs) {
      long time = Math.max(slots.from(), run.start());
      int busy =
          runs.stream()
              .filter(other -> other.start() <= time && time < other.end())
              .mapToInt(Ran::processors)
              .sum();
      assertThat(busy).isLessThanOrEqualTo(servers.processors());
      for (long due : List.of(time, Math.max(slots.from(), time - servers.wakeSeconds()))) {
        if (due < slots.end()) {
          assertThat(plan.balance().awake()[slots.indexOf(due)] * servers.processorsEach())
              .isGreaterThanOrEqualTo(busy);
        }
      }
    }
    assertThat(Arrays.stream(plan.balance().awake()))
        .allMatch(awake -> awake >= servers.alwaysOn() && awake <= servers.count());
  }

  private static void windowsAreKeptOrNamed(EpochPlan plan) {
    List<Waiting> waiting = plan.epoch().waiting();
    List<String> named = plan.late().stream().map(Skip::target).toList();
    assertThat(plan.timetable().bookings()).hasSameSizeAs(waiting);
    for (int i = 0; i < waiting.size(); i++) {
      Waiting one = waiting.get(i);
      Job job = one.job();
      Booking booking = plan.timetable().bookings().get(i);
      long end = booking.start() + job.secondsOn(booking.processors(), job.askedSeconds());
      boolean late =
          (one.deferrable() && booking.start() > one.latestStart())
              || end > job.deadline().orElse(end);
      Scaling scaling =
          job.scaling()
              .filter(any -> one.deferrable())
              .orElse(new Scaling(job.processors(), job.processors(), 0));

      assertThat(booking.job()).isEqualTo(job);
      assertThat(booking.start())
          .isGreaterThanOrEqualTo(Math.max(plan.epoch().now(), one.earliestStart()));
      assertThat(booking.processors()).isBetween(scaling.least(), scaling.most());
      assertThat(named.contains(job.id())).isEqualTo(late);
    }
  }

  private static void leaveIsKept(EpochPlan plan) {
    Epoch.Leave leave = plan.epoch().leave();
    if (!leave.steerBattery()) {
      assertThat(plan.timetable().orders()).containsOnly(BatteryOrder.FOLLOW);
    }
    if (!leave.chargeFromGrid()) {
      assertThat(plan.timetable().orders()).allMatch(order -> order.fillToKwh() == 0);
    }
    if (!leave.deferArrivals()) {
      assertThat(plan.timetable().comingJobs())
          .containsExactly(plan.outlook().smallJobs(), within(TINY));
    }
  }

  private static double kwh(EpochPlan plan, double[] kw) {
    return IntStream.range(0, kw.length)
        .mapToDouble(slot -> kw[slot] * plan.outlook().slots().hours(slot))
        .sum();
  }
}
