package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.plan.Skip;
import java.util.List;

/**
 * What a round decided.
 *
 * @param starts in their order of priority
 * @param left by the job's id, why each other one waits
 */
public record Matching(List<Start> starts, List<Skip> left) {
  /** {@code why} is a sentence for the approver. */
  public record Start(Job job, String node, long estimatedSeconds, String why) {}
}
