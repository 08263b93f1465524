package dev.trimtab.delegates.kinds.green;

import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.EnergySplit;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Settlement;
import dev.trimtab.algorithms.green.model.Timetable;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.algorithms.plan.Saving;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Savings against running at once, in each unit that the feeds can tell. */
record Savings(Feeds feeds, String currency) {
  /** Watts come from the site file and not from a meter, so every figure is modelled. */
  List<Saving> between(EnergySplit atOnce, EnergySplit planned) {
    List<Saving> savings = new ArrayList<>();
    savings.add(of("grid energy", atOnce.gridKwh() - planned.gridKwh(), "kWh"));
    if (!feeds.price().isEmpty()) {
      savings.add(of("energy cost", atOnce.cost() - planned.cost(), currency));
    }
    if (!feeds.carbon().isEmpty()) {
      savings.add(of("carbon", (atOnce.carbonGrams() - planned.carbonGrams()) / 1000, "kg"));
    }
    return savings;
  }

  /**
   * Divides a plan's saving among its targets, so that their sum is the whole. The battery has what
   * the plan would lose if it were left to itself. Jobs share the rest by the work that they move.
   */
  Map<String, List<Saving>> byTarget(EpochPlan plan, Permits permits) {
    EnergySplit atOnce = plan.atOnceBalance().split();
    EnergySplit planned = plan.balance().split();
    Map<String, Double> work = movedWork(plan, permits);
    Map<String, List<Saving>> shares = new HashMap<>();
    EnergySplit ofJobs = planned;
    if (permits.has(Targets.BATTERY)) {
      ofJobs = work.isEmpty() ? atOnce : unsteered(plan);
      shares.put(Targets.BATTERY, between(ofJobs, planned));
    }
    List<Saving> rest = between(atOnce, ofJobs);
    double all = work.values().stream().mapToDouble(Double::doubleValue).sum();
    work.forEach(
        (target, own) ->
            shares.put(
                target,
                rest.stream().map(one -> one.withAmount(one.amount() * own / all)).toList()));
    return shares;
  }

  /** Its split with no orders for the battery, on the same footing as that of running at once. */
  private static EnergySplit unsteered(EpochPlan plan) {
    Timetable jobs =
        new Timetable(
            plan.timetable().bookings(), plan.atOnce().orders(), plan.timetable().comingJobs());
    return Settlement.of(plan.epoch(), plan.outlook(), jobs)
        .beside(Settlement.of(plan.epoch(), plan.outlook(), plan.atOnce()), plan.outlook())
        .split();
  }

  /** In processor-seconds, by the target whose permit moves it. */
  private static Map<String, Double> movedWork(EpochPlan plan, Permits permits) {
    Map<String, Double> work = new HashMap<>();
    Set<Booking> unmoved = Set.copyOf(plan.atOnce().bookings());
    for (Booking booking : plan.timetable().bookings()) {
      if (!unmoved.contains(booking)) {
        permits
            .targetFor(booking.job())
            .ifPresent(
                target ->
                    work.merge(
                        target, (double) booking.seconds() * booking.processors(), Double::sum));
      }
    }
    Outlook outlook = plan.outlook();
    double coming = 0;
    for (int slot = 0; slot < outlook.slots().count(); slot++) {
      double putOff = outlook.smallJobs()[slot] - plan.timetable().comingJobs()[slot];
      coming += Math.max(0, putOff) * outlook.slots().hours(slot) * 3600;
    }
    if (coming > 0 && permits.has(Targets.ARRIVALS)) {
      work.merge(Targets.ARRIVALS, coming, Double::sum);
    }
    return work;
  }

  private static Saving of(String what, double amount, String unit) {
    return new Saving(what, amount, unit, Saving.AT_ONCE, Saving.Basis.MODELLED);
  }
}
