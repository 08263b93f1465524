package dev.trimtab.delegates.observations;

import dev.trimtab.connectors.fits.Calibration;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.StoredObservation;
import java.util.List;
import java.util.Optional;

/**
 * What a worker found in an observation.
 *
 * @param broken why nothing could be calibrated
 * @param total the spectra in the output, of which the list may hold only a part
 * @param skipped what was left out, and why
 */
public record Findings(
    Optional<String> broken, int total, List<Spectrum> spectra, List<String> skipped) {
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
    return new Findings(
        Optional.empty(),
        calibration.total(),
        calibration.spectra().stream().map(Spectrum::of).toList(),
        calibration.skipped().stream().map(skip -> folders.inOwnNames(skip.toString())).toList());
  }

  static Findings broken(String reason) {
    return new Findings(Optional.of(reason), 0, List.of(), List.of());
  }

  static Findings of(StoredObservation observation) {
    return observation
        .findings()
        .map(json -> Json.read(json, Findings.class))
        .orElseGet(() -> new Findings(Optional.empty(), 0, List.of(), List.of()));
  }

  List<String> doubts() {
    return spectra.stream()
        .flatMap(
            spectrum -> spectrum.doubts().stream().map(doubt -> spectrum.label() + ": " + doubt))
        .toList();
  }
}
