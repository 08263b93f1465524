package dev.trimtab.algorithms.spectra;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;

/** A receiver of 30 K with a 2 K diode, a rippled bandpass and the radiometer equation's noise. */
final class Receiver {
  static final int CHANNELS = 2048;
  static final double TCAL = 2;

  /** With the diode on for half of the time. */
  static final double TSYS = 31;

  static final IntToDoubleFunction NOTHING = channel -> 0;
  private static final double HERTZ = 10_000;
  private static final double SECONDS = 10;

  private final Random random = new Random(5);

  /** Options as in "scale=jy tau=0", in the telescope's frame unless they name another. */
  static CalibrationOptions options(String text) {
    Map<String, String> named = new HashMap<>(Map.of("frame", "topocentric"));
    text.replace(' ', '\n')
        .lines()
        .forEach(pair -> named.put(pair.replaceFirst("=.*", ""), pair.replaceFirst(".*?=", "")));
    return CalibrationOptions.of(named);
  }

  static Setup setup(int channels, double hertz) {
    return new Setup(
        channels,
        "FREQ-OBS",
        hertz,
        (channels + 1) / 2.0,
        HERTZ,
        hertz,
        HERTZ,
        "",
        Double.NaN,
        null,
        Pointing.icrs(0, 0),
        null);
  }

  static Average average(String options) {
    return new Average(setup(CHANNELS, 5e9), options(options), Telescope.UNKNOWN);
  }

  static IntToDoubleFunction line(double kelvin, int centre, double sigma) {
    return channel -> kelvin * Math.exp(-0.5 * Math.pow((channel - centre) / sigma, 2));
  }

  Spectrum observe(String options, int integrations, IntToDoubleFunction source) {
    Average average = average(options);
    for (int i = 0; i < integrations; i++) {
      average.add(look(source), look(NOTHING), TCAL, 45);
    }
    return average.finish();
  }

  Counts look(IntToDoubleFunction sky) {
    return new Counts(phase(sky, 0), phase(sky, TCAL), SECONDS);
  }

  Counts lookWithDeadDiode() {
    return new Counts(phase(NOTHING, 0), phase(NOTHING, 0), SECONDS);
  }

  private float[] phase(IntToDoubleFunction sky, double diode) {
    float[] counts = new float[CHANNELS];
    for (int channel = 0; channel < CHANNELS; channel++) {
      double bandpass = 1e6 * (1 + 0.3 * Math.sin(channel / 15.0));
      double noise = 1 + random.nextGaussian() / Math.sqrt(HERTZ * SECONDS / 2);
      counts[channel] = (float) (bandpass * (30 + diode + sky.applyAsDouble(channel)) * noise);
    }
    return counts;
  }
}
