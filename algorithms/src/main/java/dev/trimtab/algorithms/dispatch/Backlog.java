package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.RunTimes;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The waiting jobs, in each of the orders in which the default method looks at them. */
final class Backlog {
  private record Kin(String user, String type, Need need, long asked, double size, double urgency) {
    static Kin of(Job job, Need need) {
      return new Kin(job.user(), job.type(), need, job.askedSeconds(), job.size(), job.urgency());
    }

    // Written out, since a record's own are slow until the optimising compiler has seen them.
    @Override
    public boolean equals(Object other) {
      return other instanceof Kin kin
          && asked == kin.asked
          && size == kin.size
          && urgency == kin.urgency
          && need.equals(kin.need)
          && user.equals(kin.user)
          && type.equals(kin.type);
    }

    @Override
    public int hashCode() {
      int owner = 31 * user.hashCode() + type.hashCode();
      return 31 * (31 * owner + need.hashCode()) + Long.hashCode(asked) + Double.hashCode(size);
    }
  }

  private static final Comparator<Waiting> MOST_PRESSING_FIRST =
      Comparator.<Waiting>comparingDouble(one -> -one.job().urgency())
          .thenComparingLong(Waiting::deadline)
          .thenComparingInt(Waiting::turn);

  private final RunTimes runTimes;
  private final Set<Waiting> byAge = new LinkedHashSet<>();
  private final Set<Waiting> pressing = new TreeSet<>(MOST_PRESSING_FIRST);
  private final Map<Kin, Cohort> cohorts = new HashMap<>();
  private final Set<Cohort> waitingCohorts = new LinkedHashSet<>();

  Backlog(RunTimes runTimes) {
    this.runTimes = runTimes;
  }

  Collection<Waiting> oldestFirst() {
    return byAge;
  }

  /** The urgent jobs by weight, and then those with a deadline, the nearest first. */
  Collection<Waiting> pressing() {
    return pressing;
  }

  /** Those with a job that waits, the one that has had one for longest first. */
  Collection<Cohort> cohorts() {
    return waitingCohorts;
  }

  Cohort cohortOf(Job job, Need need) {
    Kin kin = Kin.of(job, need);
    Cohort cohort = cohorts.get(kin);
    if (cohort == null) {
      cohort = new Cohort(job, need, runTimes.historyOf(job));
      cohorts.put(kin, cohort);
    }
    return cohort;
  }

  void add(Waiting waiting) {
    Cohort cohort = cohortOf(waiting.job(), waiting.need());
    cohort.add(waiting);
    waitingCohorts.add(cohort);
    byAge.add(waiting);
    if (presses(waiting)) {
      pressing.add(waiting);
    }
  }

  void started(Waiting waiting, Cohort cohort) {
    cohort.remove(waiting);
    cohort.countRunning(1);
    if (!cohort.waits()) {
      waitingCohorts.remove(cohort);
    }
    byAge.remove(waiting);
    if (presses(waiting)) {
      pressing.remove(waiting);
    }
  }

  void ended(Running running) {
    Cohort cohort = cohortOf(running.job(), running.need());
    cohort.countRunning(-1);
    if (!cohort.waits() && !cohort.runs()) {
      cohorts.remove(Kin.of(running.job(), running.need()));
    }
  }

  private static boolean presses(Waiting waiting) {
    return waiting.isUrgent() || waiting.job().deadline().isPresent();
  }
}
