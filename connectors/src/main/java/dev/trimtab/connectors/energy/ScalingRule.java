package dev.trimtab.connectors.energy;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Scaling;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;

/**
 * Which jobs of a log can run on another number of processors.
 *
 * @param shrinkTo with {@code growTo}, a multiple of the processors that a job asked for
 */
record ScalingRule(String type, String user, double shrinkTo, double growTo, double serialShare) {
  private static final List<String> KEYS =
      List.of("type", "user", "shrink-to", "grow-to", "serial-share");

  static ScalingRule in(Section rule) {
    rule.allowing(KEYS);
    return new ScalingRule(
        rule.text("type").orElse("*"),
        rule.text("user").orElse("*"),
        rule.number("shrink-to", 0, 1).orElse(1.0),
        rule.number("grow-to", 1, 1e6).orElse(1.0),
        rule.number("serial-share", 0, 1)
            .orElseThrow(
                () ->
                    rule.missing(
                        "serial-share",
                        "the share of a run that more processors do not speed up")));
  }

  boolean covers(Job job) {
    return FilenameUtils.wildcardMatch(job.type(), type)
        && FilenameUtils.wildcardMatch(job.user(), user);
  }

  Job applyTo(Job job, int siteProcessors) {
    int own = job.processors();
    int least = Math.max(1, (int) Math.ceil(own * shrinkTo));
    int most = Math.max(own, (int) Math.min(siteProcessors, own * growTo));
    return new Job(
        job.id(),
        job.submit(),
        own,
        job.askedSeconds(),
        job.user(),
        job.type(),
        job.size(),
        job.urgency(),
        job.deadline(),
        least == most ? Optional.empty() : Optional.of(new Scaling(least, most, serialShare)));
  }
}
