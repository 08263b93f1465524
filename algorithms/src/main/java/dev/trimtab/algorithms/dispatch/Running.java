package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Job;

/**
 * A job on a node.
 *
 * @param estimate the seconds that it was expected to take
 * @param limit the seconds that it may take
 */
record Running(Job job, Need need, long start, long estimate, long limit) {
  long latestEnd() {
    return start + limit;
  }

  Finished finishedAt(long now) {
    return new Finished(job, now - start);
  }
}
