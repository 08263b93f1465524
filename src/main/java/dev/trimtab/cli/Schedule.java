package dev.trimtab.cli;

import dev.trimtab.algorithms.dispatch.Waits;
import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Ran;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * What a log's jobs waited under one method.
 *
 * @param waitOf seconds, by a job's place in the log
 */
record Schedule(String label, List<Finished> log, IntToLongFunction waitOf) {
  static Schedule of(String label, List<Finished> log, List<Ran> runs) {
    return new Schedule(label, log, job -> runs.get(job).waitSeconds());
  }

  Waits waits() {
    return waitsBy(1, job -> 0)[0];
  }

  /** {@code groupOf} leads from a job's place in the log to its group, counted from 0. */
  Waits[] waitsBy(int groups, IntUnaryOperator groupOf) {
    Waits[] waits = new Waits[groups];
    for (int group = 0; group < groups; group++) {
      waits[group] = new Waits();
    }
    for (int job = 0; job < log.size(); job++) {
      waits[groupOf.applyAsInt(job)].add(waitOf.applyAsLong(job), log.get(job).runSeconds());
    }
    return waits;
  }
}
