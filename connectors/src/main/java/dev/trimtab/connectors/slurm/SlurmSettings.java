package dev.trimtab.connectors.slurm;

import static dev.trimtab.connectors.power.Given.require;
import static dev.trimtab.connectors.power.Given.text;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which Slurm to call.
 *
 * @param conf the path of its slurm.conf
 * @param outputFolder where Trimtab's jobs run and write their output, as the nodes see it
 * @param programs the folder of sbatch and the others; they are sought on the PATH unless given
 * @param account that Trimtab's jobs are charged to; the user's default unless given
 * @param timeout for one command; ten seconds unless given
 */
public record SlurmSettings(
    String conf,
    String outputFolder,
    @Nullable String programs,
    @Nullable String account,
    Duration timeout) {
  /** A step must end before its job's lock of 30 s does. */
  private static final Duration LONGEST_TIMEOUT = Duration.ofSeconds(20);

  public SlurmSettings(
      @Nullable String conf,
      @Nullable String outputFolder,
      @Nullable String programs,
      @Nullable String account,
      @Nullable Duration timeout) {
    this.conf = Objects.requireNonNullElse(text(conf), "");
    this.outputFolder = Objects.requireNonNullElse(text(outputFolder), "");
    this.programs = text(programs);
    this.account = text(account);
    this.timeout = Objects.requireNonNullElse(timeout, Duration.ofSeconds(10));
    require(!this.conf.isEmpty(), "Slurm needs conf, such as /etc/slurm/slurm.conf.");
    require(
        this.outputFolder.startsWith("/"),
        "Slurm needs output-folder: an absolute path that every node has, such as"
            + " /scratch/trimtab.");
    require(
        this.timeout.toMillis() >= 1 && this.timeout.compareTo(LONGEST_TIMEOUT) <= 0,
        "The timeout of Slurm must be above zero and at most 20s, such as 10s.");
  }

  public static SlurmSettings of(Path conf, Path outputFolder) {
    return new SlurmSettings(conf.toString(), outputFolder.toString(), null, null, null);
  }
}
