package dev.trimtab.delegates.kinds.green;

import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.green.model.Waiting;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Skip;
import java.util.List;
import java.util.Set;

/** What each permit of a plan puts at stake. */
final class Risks {
  /** A job that has used more of its time to spare is late after a small mishap. */
  private static final double TIGHT = 0.8;

  private final long now;
  private final Set<String> late;
  private final Set<String> withDeadline;

  Risks(EpochPlan plan) {
    this.now = plan.epoch().now();
    this.late = plan.late().stream().map(Skip::target).collect(toSet());
    this.withDeadline =
        plan.epoch().waiting().stream()
            .map(Waiting::job)
            .filter(job -> job.deadline().isPresent())
            .map(Job::id)
            .collect(toSet());
  }

  List<Risk> of(String target, Permit permit) {
    if (permit instanceof Permit.Defer defer) {
      return List.of(waiting(1), tightness(target, defer));
    }
    if (permit instanceof Permit.KeepDeferring keep) {
      long lateOnes = keep.jobs().stream().filter(late::contains).count();
      return lateOnes == 0
          ? List.of(waiting(keep.jobs().size()))
          : List.of(waiting(keep.jobs().size()), late(lateOnes));
    }
    if (permit instanceof Permit.DeferArrivals arrivals) {
      double hours = arrivals.within() / 3600.0;
      return List.of(count("Hours that a new job may wait", hours, Risk.Level.LOW));
    }
    if (permit instanceof Permit.Sleep) {
      return List.of(count("Nodes that a job may have to wait for", 1, Risk.Level.LOW));
    }
    return permit instanceof Permit.ChargeFromGrid
        ? List.of(count("Batteries that the grid may charge", 1, Risk.Level.MEDIUM))
        : List.of(count("Batteries steered", 1, Risk.Level.LOW));
  }

  private Risk tightness(String job, Permit.Defer defer) {
    if (late.contains(job)) {
      return late(1);
    }
    double used = (double) (defer.start() - now) / Math.max(1, defer.latest() - now);
    Risk.Level level =
        used > TIGHT && withDeadline.contains(job) ? Risk.Level.MEDIUM : Risk.Level.LOW;
    return new Risk("Share of its allowed wait", used, Risk.Measure.SHARE, level);
  }

  private static Risk waiting(long jobs) {
    return count("Jobs that wait", (double) jobs, Risk.Level.LOW);
  }

  private static Risk late(long jobs) {
    return count("Jobs that will be late", (double) jobs, Risk.Level.HIGH);
  }

  private static Risk count(String what, double amount, Risk.Level level) {
    return new Risk(what, amount, Risk.Measure.COUNT, level);
  }
}
