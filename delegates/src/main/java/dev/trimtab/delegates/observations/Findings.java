package dev.trimtab.delegates.observations;

import dev.trimtab.connectors.fits.Calibration;
import dev.trimtab.connectors.fits.Skip;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.StoredObservation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a worker found in an observation.
 *
 * @param broken why nothing could be calibrated
 * @param total the spectra in the output, of which the list may hold only a part
 * @param losses what should have given spectra and did not, and why
 * @param skipped all that was left out, and why
 * @param failedRedo why the last redo did not replace this result
 */
public record Findings(
    Optional<String> broken,
    int total,
    List<Spectrum> spectra,
    List<String> losses,
    List<String> skipped,
    Optional<String> failedRedo) {
  /**
   * One row of the output. A figure that could not be measured is absent.
   *
   * @param noiseRatio the noise over what the radiometer equation expects
   */
  public record Spectrum(
      String label,
      String object,
      String unit,
      Optional<Double> tsysKelvin,
      Optional<Double> exposureSeconds,
      Optional<Double> noiseRatio,
      Optional<Double> flaggedShare,
      List<String> doubts) {

    static Spectrum of(Calibration.Summary summary) {
      return new Spectrum(
          summary.label(),
          summary.object(),
          summary.unit(),
          measured(summary.quality().tsys()),
          measured(summary.exposure()),
          measured(summary.quality().noiseRatio()),
          measured(summary.quality().flagged()),
          summary.doubts());
    }

    private static Optional<Double> measured(double figure) {
      return Optional.of(figure).filter(Double::isFinite);
    }
  }

  static Findings of(Calibration calibration, Folders folders) {
    List<Skip> skips = calibration.skipped();
    return new Findings(
        Optional.empty(),
        calibration.total(),
        calibration.spectra().stream().map(Spectrum::of).toList(),
        told(skips.stream().filter(Skip::loss), folders),
        told(skips.stream(), folders),
        Optional.empty());
  }

  static Findings broken(String reason) {
    return nothing(Optional.of(reason));
  }

  static Findings of(StoredObservation observation) {
    return observation
        .findings()
        .map(json -> Json.read(json, Findings.class))
        .orElseGet(() -> nothing(Optional.empty()));
  }

  Findings afterFailedRedo(String cause) {
    return new Findings(broken, total, spectra, losses, skipped, Optional.of(cause));
  }

  /** A loss is a doubt too: a redo with other options may save what was lost. */
  List<String> doubts() {
    return Stream.concat(
            losses.stream().map("Not calibrated: "::concat),
            spectra.stream()
                .flatMap(
                    spectrum ->
                        spectrum.doubts().stream().map(doubt -> spectrum.label() + ": " + doubt)))
        .toList();
  }

  private static Findings nothing(Optional<String> broken) {
    return new Findings(broken, 0, List.of(), List.of(), List.of(), Optional.empty());
  }

  private static List<String> told(Stream<Skip> skips, Folders folders) {
    return skips.map(skip -> folders.inOwnNames(skip.toString())).toList();
  }
}
