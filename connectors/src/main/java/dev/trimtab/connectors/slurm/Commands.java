package dev.trimtab.connectors.slurm;

import dev.trimtab.connectors.batch.BatchRefusal;
import dev.trimtab.connectors.calls.Program;
import dev.trimtab.connectors.calls.Quotes;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/** Runs Slurm's programs against the cluster that the settings name, and no other. */
record Commands(SlurmSettings settings) {
  /** About 150,000 jobs. */
  private static final int MOST_BYTES = 64 << 20;

  /** Times go in as UTC and come out as epoch seconds. */
  private static final Map<String, String> TIMES = Map.of("TZ", "UTC0", "SLURM_TIME_FORMAT", "%s");

  private static final Pattern NO_SUCH_JOB = Pattern.compile("Invalid job id");
  private static final Pattern TOO_LATE =
      Pattern.compile("Invalid job id|no longer pending|already (finished|complet)");
  private static final Pattern MAY_PASS =
      Pattern.compile(
          "(?i)unable to contact|timed out|zero"
              + " bytes|connection|communication|socket|munge|authentication|temporarily|try"
              + " again|standby|backoff|MaxSubmit|unexpected message");

  String read(String program, List<String> arguments) {
    return read(program, arguments, Map.of());
  }

  /** Asked for a single job that it does not know, squeue fails; this gives no text. */
  String read(String program, List<String> arguments, Map<String, String> variables) {
    Map<String, String> all = new HashMap<>(TIMES);
    all.putAll(variables);
    Program.Output output = run(program, arguments, all, "");
    if (!output.succeeded() && !NO_SUCH_JOB.matcher(output.errors()).find()) {
      throw unavailable(program, output);
    }
    return output.text();
  }

  /**
   * Returns false if the job has gone too far for the change.
   *
   * @param what follows "Slurm refused to"
   */
  boolean change(String what, String program, String... arguments) {
    Program.Output output = run(program, List.of(arguments), TIMES, "");
    if (TOO_LATE.matcher(output.errors()).find()) {
      return false;
    }
    // Some releases of scancel report an error and exit with 0.
    if (!output.succeeded() || output.errors().contains("Kill job error")) {
      throw failure(what, program, output);
    }
    return true;
  }

  /** The job inherits sbatch's environment, and Slurm adds no HOME or USER to it. */
  String submit(List<String> options, String script) {
    var user =
        Map.of("HOME", System.getProperty("user.home"), "USER", System.getProperty("user.name"));
    Program.Output output = run("sbatch", options, user, script);
    if (!output.succeeded()) {
      throw failure("take the job", "sbatch", output);
    }
    return output.text();
  }

  static ClusterUnavailableException notUnderstood(String program) {
    return new ClusterUnavailableException(
        "The output of %s is not understood. Trimtab reads Slurm 22.05 and later; check that no script around %s changes its output."
            .formatted(program, program));
  }

  private Program.Output run(
      String program, List<String> arguments, Map<String, String> variables, String input) {
    // Without the file, Slurm's programs would ask DNS for a controller.
    if (!Files.isRegularFile(Path.of(settings.conf()))) {
      throw new ClusterUnavailableException(
          "There is no file %s. Check the cluster's conf setting.".formatted(settings.conf()));
    }
    List<String> line = new ArrayList<>(arguments);
    String folder = settings.programs();
    line.add(0, folder == null ? program : Path.of(folder, program).toString());
    Map<String, String> environment = new HashMap<>(variables);
    environment.put("SLURM_CONF", Path.of(settings.conf()).toAbsolutePath().toString());
    try {
      return new Program(line, environment, MOST_BYTES).run(input, settings.timeout());
    } catch (TimeoutException e) {
      throw new ClusterUnavailableException(
          "%s did not answer in time. Check that slurmctld runs, or raise slurm.timeout."
              .formatted(program));
    } catch (ExecutionException e) {
      throw new ClusterUnavailableException(
          "The output of %s broke off, or passed 64 MiB. Try it by hand.".formatted(program));
    } catch (IOException e) {
      throw new ClusterUnavailableException(
          "%s cannot be run. Install Slurm's client, or give its folder as slurm.programs."
              .formatted(line.get(0)));
    }
  }

  /** A program that died without a word may have acted. */
  private static RuntimeException failure(String what, String program, Program.Output output) {
    String said = output.errors();
    if (said.isBlank() || MAY_PASS.matcher(said).find()) {
      return unavailable(program, output);
    }
    // Slurm's words for a missing right.
    String remedy =
        said.contains("Invalid user id") ? " Raise the AdminLevel of Trimtab's user." : "";
    return new BatchRefusal(
        "Slurm refused to %s (%s).%s".formatted(what, Quotes.shortened(said), remedy));
  }

  private static ClusterUnavailableException unavailable(String program, Program.Output output) {
    return new ClusterUnavailableException(
        "%s failed (%s). Try it by hand, as Trimtab's user."
            .formatted(program, Quotes.shortened(output.errors())));
  }
}
