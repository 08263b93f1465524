package dev.trimtab.algorithms.spectra;

import static dev.trimtab.algorithms.plan.Settings.require;

import java.util.ArrayList;
import java.util.List;

/** The settings that call a spectrum doubtful. application.yml explains each. */
public record QualityPolicy(
    double minTsys,
    double maxTsys,
    double maxTsysSpread,
    double maxNoiseRatio,
    double maxFlagged,
    double minElevation) {

  /** As in application.yml. */
  public static final QualityPolicy DEFAULT = new QualityPolicy(5, 500, 1.5, 1.5, 0.2, 5);

  public QualityPolicy {
    require(minTsys >= 0, "min-tsys must not be negative");
    require(maxTsys > minTsys, "max-tsys must be above min-tsys");
    require(maxTsysSpread > 1, "max-tsys-spread must be above 1");
    require(maxNoiseRatio > 1, "max-noise-ratio must be above 1");
    require(maxFlagged >= 0 && maxFlagged <= 1, "max-flagged must be from 0 to 1");
    require(minElevation >= 0 && minElevation < 90, "min-elevation must be from 0 to under 90");
  }

  /** A sentence for each thing that a person should look at; none for good data. */
  public List<String> doubts(Quality quality) {
    List<String> doubts = new ArrayList<>();
    if (quality.tsys() < minTsys || quality.tsys() > maxTsys) {
      doubts.add(
          "Tsys is %s K, outside %s to %s K."
              .formatted(Figures.of(quality.tsys()), Figures.of(minTsys), Figures.of(maxTsys)));
    }
    if (quality.tsysSpread() > maxTsysSpread) {
      doubts.add(
          "Tsys changes by a factor of %s between integrations."
              .formatted(Figures.of(quality.tsysSpread())));
    }
    if (quality.levelSpread() > maxTsysSpread) {
      doubts.add(
          "The signal's power over the reference's changes by a factor of %s between integrations."
              .formatted(Figures.of(quality.levelSpread())));
    }
    if (quality.deadDiode() > 0) {
      doubts.add(
          "The noise diode shows no signal in %d of %d integrations, which are left out."
              .formatted(quality.deadDiode(), quality.deadDiode() + quality.integrations()));
    }
    double ratio = quality.noiseRatio();
    if (Double.isNaN(ratio)) {
      doubts.add("Too few channels hold data to measure the noise.");
    } else if (ratio > maxNoiseRatio || ratio < 1 / maxNoiseRatio) {
      doubts.add(
          "The noise is %s times what the radiometer equation gives.".formatted(Figures.of(ratio)));
    }
    if (quality.flagged() > maxFlagged) {
      doubts.add(
          "%s of the data is blank or flagged, above %s."
              .formatted(Figures.percent(quality.flagged()), Figures.percent(maxFlagged)));
    }
    if (quality.elevation() < minElevation) {
      doubts.add(
          quality.elevation() <= 0
              ? "The source is under the horizon. Check the ELEVATIO column."
              : "The elevation is only %s degrees.".formatted(Figures.of(quality.elevation())));
    }
    return List.copyOf(doubts);
  }
}
