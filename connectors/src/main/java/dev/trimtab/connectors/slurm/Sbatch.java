package dev.trimtab.connectors.slurm;

import dev.trimtab.connectors.batch.BashWords;
import dev.trimtab.connectors.batch.Submission;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Submits a job on hold. */
record Sbatch(Commands commands) {
  /** A cluster's name may follow, and a site's plug-in may print lines of its own. */
  private static final Pattern ID = Pattern.compile("(?m)^(\\d+)(;.*)?$");

  String hold(Submission submission) {
    // A login shell, so that the node's own profile gives the job its environment.
    String script = "#!/bin/bash -l\nexec -- " + BashWords.line(submission.command()) + "\n";
    // Slurm takes a job on hold unchecked, and one that no node can run would then wait for ever.
    // The test names no node, or it would fail for one that was drained a moment ago.
    commands.submit(options("--test-only", submission), script);
    List<String> options = options("--hold", submission);
    submission.node().ifPresent(node -> options.add("--nodelist=" + node));
    Matcher id = ID.matcher(commands.submit(options, script));
    if (!id.find()) {
      throw Commands.notUnderstood("sbatch");
    }
    return id.group(1);
  }

  private List<String> options(String mode, Submission submission) {
    SlurmSettings settings = commands.settings();
    List<String> options =
        new ArrayList<>(
            List.of(
                "--parsable",
                mode,
                "--no-requeue",
                "--job-name=" + Marks.name(submission),
                "--nodes=1",
                "--ntasks=1",
                "--cpus-per-task=" + submission.processors(),
                "--time=" + Math.max(1, submission.timeLimit().plusSeconds(59).toMinutes()),
                "--chdir=" + settings.outputFolder(),
                "--output=trimtab-%j.out"));
    // To Slurm, 0 is all of a node's memory.
    if (submission.mebibytes() > 0) {
      options.add("--mem=" + submission.mebibytes() + "M");
    }
    submission.queue().ifPresent(partition -> options.add("--partition=" + partition));
    Optional.ofNullable(settings.account()).ifPresent(name -> options.add("--account=" + name));
    return options;
  }
}
