package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.connectors.batch.Submission;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How far an action takes a job, with exactly what is to run. */
public record JobStage(Stage stage, Submission submission) {
  /** An admitted job has a person's approval, and waits in the queue like any other. */
  public enum Stage {
    ABSENT,
    ADMITTED,
    SUBMITTED
  }

  private static final Pattern BARE_WORD = Pattern.compile("[\\w@%+=:,./-]+");

  static Action<JobStage> reach(Stage stage, Submission submission, String why) {
    Change<JobStage> change =
        new Change<>(
            "job " + submission.key(),
            new JobStage(Stage.ABSENT, submission),
            new JobStage(stage, submission));
    return new Action<>(change, why, List.of(), false, Sequencing.IN_PLACE);
  }

  String jobId() {
    return submission.key();
  }

  @Override
  public String toString() {
    return switch (stage) {
      case ABSENT -> "not running";
      case ADMITTED -> "queued: " + commandLine();
      case SUBMITTED -> "on " + submission.node().orElse("any node") + ": " + commandLine();
    };
  }

  /** Quoted as for a shell, so that a reader sees where each word ends. */
  private String commandLine() {
    return submission.command().stream()
        .map(w -> BARE_WORD.matcher(w).matches() ? w : "'" + w.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }
}
