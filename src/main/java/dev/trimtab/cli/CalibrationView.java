package dev.trimtab.cli;

import dev.trimtab.algorithms.plan.Chart;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.algorithms.spectra.Figures;
import dev.trimtab.algorithms.spectra.Quality;
import dev.trimtab.algorithms.spectra.Scale;
import dev.trimtab.cli.Grid.Entry;
import dev.trimtab.connectors.fits.Calibration;
import dev.trimtab.connectors.fits.Calibration.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A calibration as people read it. */
record CalibrationView(Calibration calibration, CalibrationOptions options, @Nullable Path out) {
  private static final List<String> HEADINGS =
      List.of("Spectrum", "Exposure", "Tsys", "Noise", "Of ideal", "Flagged", "Quality");

  Findings findings() {
    List<Calibration.Input> inputs = calibration.inputs();
    return new Findings(
        "Spectra from " + (inputs.size() == 1 ? inputs.get(0).name() : inputs.size() + " files"),
        summary(),
        Optional.empty(),
        new Grid(HEADINGS, calibration.spectra().stream().map(CalibrationView::row).toList()),
        calibration.skipped().stream().map(skip -> new Skip(skip.what(), skip.reason())).toList(),
        List.of());
  }

  Map<String, List<Chart>> charts() {
    Map<String, List<Chart>> charts = new LinkedHashMap<>();
    for (Summary spectrum : calibration.spectra()) {
      if (spectrum.quickLook() != null) {
        charts.put(name(spectrum), List.of(spectrum.quickLook()));
      }
    }
    return charts;
  }

  private List<String> summary() {
    List<String> lines = new ArrayList<>();
    int total = calibration.total();
    lines.add(
        "Calibrated %s: %d good, %d doubtful. %s is in %s, and the frame is %s."
            .formatted(
                total == 1 ? "1 spectrum" : total + " spectra",
                total - calibration.doubtful(),
                calibration.doubtful(),
                options.scale().quantity(),
                options.scale().unit(),
                options.frame().label()));
    if (options.tsys().isPresent()) {
      lines.add(
          calibration.givenTsys() == 0
              ? "--tsys is not used, as every spectrum has a working diode. To rescale, give"
                  + " --tcal."
              : "--tsys is used for %d of %d, which have no working diode and are marked \"Tsys given\"."
                  .formatted(calibration.givenTsys(), total));
    }
    if (options.tau().isPresent() && options.scale() == Scale.TA) {
      lines.add("Ta is not corrected for --tau. For that, add --scale ta-star or jy.");
    }
    if (calibration.spectra().size() < total) {
      lines.add("The table lists " + calibration.spectra().size() + " of them.");
    }
    lines.add(
        out == null ? "To keep the spectra, add --out FILE." : "The spectra are in " + out + ".");
    return lines;
  }

  /** The row in the output comes first, as two sessions may use the same scan numbers. */
  private static String name(Summary spectrum) {
    return spectrum.row() + ": " + spectrum.label();
  }

  private static Grid.Row row(Summary spectrum) {
    Quality quality = spectrum.quality();
    boolean good = spectrum.doubts().isEmpty();
    return new Grid.Row(
        List.of(
            Entry.of(name(spectrum)),
            figure(spectrum.exposure(), " s"),
            Entry.of(quality.tsys(), 2, " K"),
            figure(quality.noise(), " " + spectrum.unit()),
            Double.isFinite(quality.noiseRatio())
                ? Entry.of(quality.noiseRatio(), 2, "x")
                : Entry.UNKNOWN,
            Entry.of(100 * quality.flagged(), 1, "%"),
            new Entry(good ? "good" : "doubtful", (double) spectrum.doubts().size())),
        String.join(" ", spectrum.doubts()));
  }

  private static Entry figure(double value, String unit) {
    return Double.isFinite(value) ? new Entry(Figures.of(value) + unit, value) : Entry.UNKNOWN;
  }
}
