package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.jobs.RunTimes;
import java.util.Locale;

/** Which waiting job starts next. */
public enum DispatchMethod {
  /** Trimtab's own: learned run times, backfilling, and a booking for whatever waits long. */
  DEFAULT,
  /** The paper's: urgent jobs, then by wait and by the prior of the job's type. */
  TWO_WAY,
  /** First come, first served. */
  FCFS,
  /** Earliest deadline first. */
  EDF,
  /** Two-way matching without priors, so by the time that a job asks for. */
  DUAL,
  /** First come, first served, but a later job may go ahead if the first loses nothing. */
  EASY;

  Policy policy(RunTimes runTimes, Patience patience) {
    return switch (this) {
      case DEFAULT -> new ShortFirst(runTimes, patience);
      case TWO_WAY -> new TwoWay(runTimes.priors());
      case FCFS -> InOrder.firstComeFirstServed();
      case EDF -> InOrder.earliestDeadlineFirst();
      case DUAL -> InOrder.dualMatching();
      case EASY -> new Easy();
    };
  }

  /** Such as "two-way". */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @Override
  public String toString() {
    return label();
  }
}
