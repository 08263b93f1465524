package dev.trimtab.connectors.simulation.batch;

import dev.trimtab.algorithms.jobs.Scaling;
import dev.trimtab.connectors.batch.JobOrder;
import dev.trimtab.connectors.batch.JobTemplate;
import dev.trimtab.connectors.batch.JobTemplate.Parameter;
import dev.trimtab.connectors.batch.Submission;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** A simulated batch system's templates, and how their commands run. Nothing is executed. */
public final class Programs {
  private static final Scaling TRAINING = new Scaling(2, 8, 0.1);

  /** The two-way matching paper's job. */
  public static final JobTemplate TILES =
      new JobTemplate(
          "tiles",
          List.of("render-tiles", "{size}", "--layer={layer}"),
          Map.of("layer", new Parameter(JobOrder.PLAIN, Optional.of("streets"))),
          1,
          1024,
          Duration.ofHours(1),
          Optional.empty(),
          OptionalDouble.of(0.191),
          10_000,
          10,
          false,
          Optional.empty());

  /** It takes a whole node, and has no prior. */
  public static final JobTemplate REPORT =
      new JobTemplate(
          "report",
          List.of("build-report", "{size}", "--month={month}"),
          Map.of("month", new Parameter(Pattern.compile("\\d{4}-\\d{2}"), Optional.empty())),
          8,
          8192,
          Duration.ofHours(1),
          Optional.empty(),
          OptionalDouble.empty(),
          100,
          10,
          false,
          Optional.empty());

  /** An epoch may defer it, and give it other processors. */
  public static final JobTemplate TRAIN =
      new JobTemplate(
          "train",
          List.of("train-model", "{size}", "--threads={processors}"),
          Map.of(),
          4,
          8192,
          Duration.ofHours(4),
          Optional.empty(),
          OptionalDouble.of(600),
          20,
          0,
          true,
          Optional.of(TRAINING));

  public static final Map<String, JobTemplate> TEMPLATES =
      Map.of(TILES.name(), TILES, REPORT.name(), REPORT, TRAIN.name(), TRAIN);

  private static final long USUAL_SECONDS = 60;

  private Programs() {}

  /** A program's first argument says how much it has to do. */
  static long seconds(Submission submission) {
    List<String> command = submission.command();
    if (command.size() < 2 || !command.get(1).matches("\\d{1,9}(\\.\\d+)?")) {
      return USUAL_SECONDS;
    }
    double size = Double.parseDouble(command.get(1));
    double seconds =
        switch (command.get(0)) {
          case "sleep" -> size;
          case "render-tiles" -> size * 0.191;
          case "build-report" -> size * 30;
          case "train-model" ->
              size * 600 * TRAINING.stretch(TRAIN.processors(), submission.processors());
          default -> USUAL_SECONDS;
        };
    return Math.max(1, Math.round(seconds));
  }

  static int exitCode(Submission submission) {
    List<String> command = submission.command();
    return switch (command.get(0)) {
      case "false" -> 1;
      case "exit" ->
          command.size() == 2 && command.get(1).matches("\\d{1,3}")
              ? Integer.parseInt(command.get(1))
              : 0;
      default -> 0;
    };
  }
}
