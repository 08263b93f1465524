package dev.trimtab.algorithms.green.planning;

import static java.util.stream.Collectors.partitioningBy;

import dev.trimtab.algorithms.green.booking.AtOnce;
import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.forecast.Outlooks;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Settlement;
import dev.trimtab.algorithms.green.model.Timetable;
import dev.trimtab.algorithms.green.model.Waiting;
import dev.trimtab.algorithms.plan.Skip;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans an epoch by one method, beside running its jobs at once. */
public final class EpochPlanning {
  private static final double ROUNDING = 1e-6;

  private final Epoch whole;
  private final Epoch epoch;
  private final Outlook outlook;
  private final List<Skip> tooLarge;
  private final Timetable atOnce;
  private final Settlement atOnceSettlement;

  private EpochPlanning(Epoch whole, Outlook outlook) {
    int processors = whole.site().servers().processors();
    Map<Boolean, List<Waiting>> fitting =
        whole.waiting().stream()
            .collect(partitioningBy(one -> Window.fewestProcessors(one.job()) <= processors));
    this.whole = whole;
    this.epoch = whole.withWaiting(fitting.getOrDefault(true, List.of()));
    this.outlook = outlook;
    this.tooLarge =
        fitting.getOrDefault(false, List.of()).stream()
            .map(one -> LateJobs.tooLarge(one.job(), processors))
            .toList();
    this.atOnce = new AtOnce().plan(epoch, outlook);
    this.atOnceSettlement = Settlement.of(epoch, outlook, atOnce);
  }

  public static EpochPlan plan(Epoch epoch, GreenMethod method) {
    return plan(epoch, Outlooks.of(epoch), method);
  }

  /** With forecasts that were made elsewhere. */
  public static EpochPlan plan(Epoch epoch, Outlook outlook, GreenMethod method) {
    return new EpochPlanning(epoch, outlook).by(method);
  }

  /** Set if a feed that the goal needs is stale or missing. */
  public static Optional<String> whyAtOnce(Epoch epoch) {
    return StaleFeeds.whyAtOnce(epoch);
  }

  private EpochPlan by(GreenMethod method) {
    Optional<String> whyAtOnce =
        method == GreenMethod.AT_ONCE ? Optional.empty() : whyAtOnce(epoch);
    EpochPlan unplanned = planOf(atOnce, atOnceSettlement, whyAtOnce);
    if (method == GreenMethod.AT_ONCE || whyAtOnce.isPresent()) {
      return unplanned;
    }
    Timetable timetable = method.planner().plan(epoch, outlook);
    EpochPlan planned = planOf(timetable, Settlement.of(epoch, outlook, timetable), whyAtOnce);
    return method == GreenMethod.DEFAULT && isWorse(planned, unplanned) ? unplanned : planned;
  }

  /**
   * Deadlines count first. A tie keeps the plan, which also hedges against the forecast's error.
   */
  private boolean isWorse(EpochPlan planned, EpochPlan unplanned) {
    if (planned.late().size() != unplanned.late().size()) {
      return planned.late().size() > unplanned.late().size();
    }
    Goal goal = epoch.goal();
    double atOnceSpends = planned.atOnceBalance().split().spent(goal);
    return planned.balance().split().spent(goal) - atOnceSpends > ROUNDING;
  }

  private EpochPlan planOf(Timetable timetable, Settlement settlement, Optional<String> why) {
    return new EpochPlan(
        whole,
        outlook,
        timetable,
        settlement.beside(atOnceSettlement, outlook),
        atOnce,
        atOnceSettlement.beside(settlement, outlook),
        Stream.concat(tooLarge.stream(), LateJobs.of(epoch, timetable).stream()).toList(),
        why);
  }
}
