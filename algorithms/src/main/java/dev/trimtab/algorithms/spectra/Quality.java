package dev.trimtab.algorithms.spectra;

/**
 * The figures that say whether a spectrum can be trusted.
 *
 * @param tsys in kelvin
 * @param noise the rms from channel to channel, in the spectrum's unit; NaN with too few channels
 * @param expectedNoise the same by the radiometer equation, with the source's own continuum
 * @param flagged the share of all channels of all integrations that was blank or flagged
 * @param integrations how many went into the spectrum
 * @param givenTsys how many of them had no working diode, and took Tsys from the options
 * @param deadDiode how many more were left out because their diode showed no signal
 * @param tsysSpread the highest Tsys of a feed's integrations over the lowest
 * @param levelSpread the same of the signal's power over the reference's
 * @param elevation the lowest, in degrees; NaN if the file has none
 */
public record Quality(
    double tsys,
    double noise,
    double expectedNoise,
    double flagged,
    int integrations,
    int givenTsys,
    int deadDiode,
    double tsysSpread,
    double levelSpread,
    double elevation) {

  /** 1 for an ideal receiver. */
  public double noiseRatio() {
    return noise / expectedNoise;
  }
}
