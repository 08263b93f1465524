package dev.trimtab.cli;

import static java.util.Objects.requireNonNull;

import dev.trimtab.algorithms.spectra.CalibrationException;
import dev.trimtab.algorithms.spectra.CalibrationOption;
import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.algorithms.spectra.Telescopes;
import dev.trimtab.connectors.fits.Calibration;
import dev.trimtab.connectors.fits.Calibrator;
import dev.trimtab.connectors.fits.FitsFiles;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code trimtab calibrate}: the pipeline's calibration, with no server. */
@Command(
    name = "calibrate",
    description = "Calibrates position-switched and nodded single-dish spectra.",
    sortOptions = false,
    abbreviateSynopsis = true,
    modelTransformer = CalibrateCommand.SharedOptions.class)
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class CalibrateCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "INPUT", arity = "1..*", description = "Raw SDFITS files, or folders.")
  private List<Path> inputs;

  @Option(names = "--out", paramLabel = "FILE", description = "Write the spectra as SDFITS.")
  private @Nullable Path out;

  @Option(names = "--report", paramLabel = "FILE", description = "Write an HTML page with plots.")
  private @Nullable Path report;

  @Option(
      names = "--settings",
      paramLabel = "FILE",
      description = "YAML to lay over application.yml: telescopes and calibration.")
  private @Nullable Path settingsFile;

  /** Adds the options that the process takes too, from their one definition. */
  static final class SharedOptions implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      for (CalibrationOption option : CalibrationOption.values()) {
        command.addOption(
            OptionSpec.builder("--" + option)
                .type(String.class)
                .paramLabel(option.placeholder())
                .description(option.help())
                .build());
      }
      return command;
    }
  }

  @Override
  public void run() {
    CalibrationOptions options = options();
    Settings settings = Settings.load(settingsFile);
    List<Path> read = new ArrayList<>(Outputs.given(settingsFile));
    if (report != null) {
      // The calibrator itself keeps --out off the observations.
      read.addAll(FitsFiles.in(inputs).stream().filter(file -> !file.equals(out)).toList());
    }
    try (var outputs = new Outputs(read)) {
      Outputs.given(out).forEach(outputs::reserve);
      Outputs.given(report).forEach(outputs::claim);
      var view = new CalibrationView(calibrate(settings, options), options, out);
      Findings findings = view.findings();
      if (report != null) {
        outputs.draft(report, html -> Report.write(findings, view.charts(), html));
      }
      outputs.publish();
      Terminal.printWithDoubts(findings, spec.commandLine().getOut());
    }
  }

  private Calibration calibrate(Settings settings, CalibrationOptions options) {
    var calibrator =
        new Calibrator(
            new Telescopes(settings.telescopes()),
            settings.calibration(),
            report == null ? 0 : Calibration.LISTED);
    try {
      return Progress.during(
          "Calibrating", progress -> calibrator.calibrate(inputs, options, out, progress));
    } catch (CalibrationException | UncheckedIOException e) {
      throw new Failure(Exit.BAD_INPUT, requireNonNull(e.getMessage()));
    }
  }

  private CalibrationOptions options() {
    Map<String, String> given = new HashMap<>();
    for (String name : CalibrationOptions.NAMES) {
      given.put(name, spec.commandLine().getParseResult().matchedOptionValue("--" + name, ""));
    }
    try {
      return CalibrationOptions.of(given);
    } catch (IllegalArgumentException e) {
      throw new Failure(Exit.BAD_INPUT, "--" + e.getMessage());
    }
  }
}
