package dev.trimtab.connectors.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.calls.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/**
 * The cluster of {@code .ci/services/slurm}, reached as a user would and apart from the connector.
 */
public final class RealSlurm {
  private RealSlurm() {}

  public static SlurmSettings settings() {
    return SlurmSettings.of(path("TRIMTAB_SLURM_CONF"), path("TRIMTAB_SLURM_OUTPUT"));
  }

  /** Has a line such as "suspend node0" or "resume node0" for each time. */
  public static Path powerLog() {
    return path("TRIMTAB_SLURM_POWER_LOG");
  }

  /** Submits a line of shell, and returns the job's id. */
  public static String sbatch(String shell, String... options) {
    List<String> line = new ArrayList<>(List.of("sbatch", "--parsable", "--output=/dev/null"));
    line.addAll(List.of(options));
    line.add("--wrap=" + shell);
    return run(line.toArray(String[]::new));
  }

  /** One of Slurm's programs, which must succeed. Its times are epoch seconds. */
  public static String run(String... line) {
    var environment = Map.of("SLURM_CONF", settings().conf(), "SLURM_TIME_FORMAT", "%s");
    try {
      Program.Output output =
          new Program(List.of(line), environment, 1 << 20).run("", Duration.ofMinutes(1));
      assertThat(output.succeeded()).as("%s: %s", List.of(line), output.errors()).isTrue();
      return output.text().strip();
    } catch (IOException | ExecutionException | TimeoutException e) {
      throw new IllegalStateException(List.of(line) + " did not run", e);
    }
  }

  private static Path path(String variable) {
    return Path.of(
        Objects.requireNonNull(
            System.getenv(variable),
            variable + " is not set: run .ci/services/slurm up, and eval what it prints"));
  }
}
