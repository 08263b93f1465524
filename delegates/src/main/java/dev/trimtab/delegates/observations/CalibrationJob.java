package dev.trimtab.delegates.observations;

import dev.trimtab.algorithms.plan.Chart;
import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.connectors.fits.Calibration;
import dev.trimtab.connectors.fits.Calibrator;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A worker's part of {@code preprocess-observation}. It writes only into a staged folder of the
 * attempt's own, and the process publishes, so a killed or late worker leaves no second output.
 * Threads may share it.
 */
public final class CalibrationJob {
  public static final String TOPIC = "calibrate-observation";

  /** The variable that says where the order is. */
  public static final String STAGING = "staging";

  /** The variables to fetch. */
  public static final List<String> VARIABLES = List.of(STAGING);

  /** The one variable that completes the task. */
  public static final String ATTEMPT = "attempt";

  private final Folders folders;

  /** Takes the input and output folders by name, as this machine mounts them. */
  public CalibrationJob(Map<String, Path> folders) {
    this.folders = new Folders(folders);
  }

  /**
   * Reads the order that a task's variables point to.
   *
   * @throws Impasse if this machine cannot see it
   */
  public CalibrationOrder order(Map<String, String> variables) {
    try {
      FolderPath staging = FolderPath.parse(new Options(variables).require(STAGING));
      return new Staging(folders, staging).read(Staging.ORDER, CalibrationOrder.class);
    } catch (Refusal refusal) {
      throw unmounted(refusal);
    }
  }

  /**
   * Calibrates, and returns the variables to complete the task with. Broken data is a result too.
   *
   * @throws Impasse if the trouble is this machine's, so that another try may succeed
   */
  public Map<String, String> run(CalibrationOrder order) {
    String id = UUID.randomUUID().toString();
    Staging attempt = new Staging(folders, order.staging()).attempt(id);
    try {
      Files.createDirectory(attempt.folder());
      attempt.write(Staging.FINDINGS, Json.write(calibrate(order, attempt)));
      return Map.of(ATTEMPT, id);
    } catch (IOException | UncheckedIOException e) {
      attempt.remove();
      throw attempt.unwritable();
    } catch (RuntimeException e) {
      attempt.remove();
      throw e;
    }
  }

  /** Removes an attempt whose completion was refused. */
  public void discard(CalibrationOrder order, Map<String, String> result) {
    new Staging(folders, order.staging()).attempt(new Options(result).require(ATTEMPT)).remove();
  }

  private Findings calibrate(CalibrationOrder order, Staging attempt) throws IOException {
    List<Path> inputs = order.inputs().stream().map(this::readable).toList();
    CalibrationOptions options = CalibrationOptions.of(order.options());
    Calibration calibration;
    try {
      calibration =
          new Calibrator(order.telescopes(), order.quality())
              .calibrate(inputs, options, attempt.file(Staging.SPECTRA));
    } catch (BadInputException e) {
      return Findings.broken(folders.inOwnNames(String.valueOf(e.getMessage())));
    }
    List<Chart> charts = charts(calibration);
    attempt.write(Staging.CHARTS, Json.write(charts));
    attempt.write(Staging.PICTURE, Picture.of(charts));
    return Findings.of(calibration, folders);
  }

  /** The server has read this file, so if it is missing here, that says nothing of the data. */
  private Path readable(FolderPath input) {
    try {
      Path file = folders.locateRaw(input);
      if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
        throw Refusal.invalid(input + " is missing, or cannot be read.");
      }
      return file;
    } catch (Refusal refusal) {
      throw unmounted(refusal);
    }
  }

  private static Impasse unmounted(Refusal refusal) {
    return new Impasse(refusal.getMessage() + " Check the worker's folders, then retry.");
  }

  /** The doubtful ones come first. */
  private static List<Chart> charts(Calibration calibration) {
    List<Calibration.Summary> spectra = new ArrayList<>(calibration.spectra());
    spectra.sort(Comparator.comparing(spectrum -> spectrum.doubts().isEmpty()));
    List<Chart> charts = new ArrayList<>();
    for (Calibration.Summary spectrum : spectra) {
      Chart plot = spectrum.quickLook();
      if (plot != null) {
        String title = spectrum.label() + ": " + plot.title();
        charts.add(new Chart(title, plot.unit(), plot.series(), plot.marks(), plot.across()));
      }
    }
    return charts;
  }
}
