package dev.trimtab.algorithms.spectra;

import static dev.trimtab.algorithms.spectra.Receiver.CHANNELS;
import static dev.trimtab.algorithms.spectra.Receiver.average;
import static dev.trimtab.algorithms.spectra.Receiver.options;
import static dev.trimtab.algorithms.spectra.Receiver.setup;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Intensities, against numbers worked out from the formulas. */
class AverageTest {
  private static final float NAN = Float.NaN;
  private static final List<Double> CURVE = List.of(0.971, 1.24e-3, -1.31e-5);
  private static final Gain DISH = new Gain(CURVE, Gain.Angle.ZENITH, null, 100.0, 0.7, null, 0.99);

  @Test
  void theDiodeGivesTsysAndTheScansGiveTa() {
    Average average = small(2, "", null);
    average.add(
        new Counts(new float[] {60, 33}, new float[] {66, 39}, 30),
        new Counts(new float[] {30, 30}, new float[] {36, 36}, 60),
        4,
        45);

    Spectrum spectrum = average.finish();

    // 4 * 30 / 6 + 4 / 2, then 22 * (63 - 33) / 33 and 22 * (36 - 33) / 33.
    assertThat(spectrum.tsys()).isCloseTo(22, within(1e-12));
    assertThat(spectrum.data()).containsExactly(20, 2);
    assertThat(spectrum.exposure()).isCloseTo(20, within(1e-12));
  }

  @Test
  void tsysTakesChannels2To18Of20AndEachMeanSkipsItsOwnBlanks() {
    float[] off = new float[20];
    float[] on = new float[20];
    Arrays.fill(off, 100);
    Arrays.fill(on, 110);
    on[1] = 1e6f;
    on[19] = 1e6f;
    on[18] = 126;
    off[5] = 117;
    on[5] = NAN;

    assertThat(Diode.tsys(off, on, 2, 1e6)).isCloseTo(2.0 * 101 / 11 + 1, within(1e-12));
  }

  @Test
  void aBlankChannelDropsOutAloneAndABlankIntegrationAltogether() {
    Average average = small(3, "tsys=10", null);
    average.add(plain(2, 2, 2, NAN), plain(2, 1, 1, 1), NAN, 45);
    average.add(plain(6, 4, NAN, 4), plain(6, 1, 1, 0), NAN, 45);
    average.add(plain(50, NAN, NAN, NAN), plain(50, 1, 1, 1), NAN, 45);

    Spectrum spectrum = average.finish();

    assertThat(spectrum.data()).containsExactly((10 + 3 * 30) / 4f, 10, NAN);
    assertThat(spectrum.exposure()).isEqualTo(4);
    assertThat(spectrum.quality().flagged()).isEqualTo(6 / 9.0);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void anIntegrationWithADroppedRowIsBlank(int dropped) {
    float[][] rows = {{60, 33}, {66, 39}, {30, 30}, {36, 36}};
    Average average = small(2, "", null);
    average.add(new Counts(rows[0], rows[1], 30), new Counts(rows[2], rows[3], 30), 4, 45);
    rows[dropped] = new float[] {0, NAN};
    average.add(new Counts(rows[0], rows[1], 30), new Counts(rows[2], rows[3], 30), 4, 45);

    Spectrum spectrum = average.finish();

    assertThat(spectrum.data()).containsExactly(20, 2);
    assertThat(spectrum.exposure()).isCloseTo(15, within(1e-12));
    assertThat(spectrum.quality().flagged()).isEqualTo(0.5);
  }

  @ParameterizedTest
  @CsvSource({"6, 1", "2, 3"})
  void aJumpInEitherScanIsADoubt(float signal, float reference) {
    Average average = small(1, "tsys=10", null);
    average.add(plain(1, 2), plain(1, 1), NAN, 45);
    average.add(plain(1, signal), plain(1, reference), NAN, 45);

    assertThat(QualityPolicy.DEFAULT.doubts(average.finish().quality()))
        .anyMatch(doubt -> doubt.contains("reference's changes by a factor of 3 "));
  }

  @ParameterizedTest
  @CsvSource({
    "36 36, 4, 22, 0, 0",
    "30 30, 4, 99, 2, 0",
    "36 36, NaN, 99, 2, 0",
    "30 36, 4, 22, 0, 1",
    "36 30, 4, 22, 0, 1"
  })
  void aGivenTsysServesOnlyScansWhoseDiodeNeverWorks(
      String diodeOn, double tcal, float tsys, int given, int dead) {
    Average average = small(1, "tsys=99", null);
    for (String count : diodeOn.split(" ", -1)) {
      float on = Float.parseFloat(count);
      average.add(
          new Counts(new float[] {60}, new float[] {2 * on}, 1),
          new Counts(new float[] {30}, new float[] {on}, 1),
          tcal,
          45);
    }

    Spectrum spectrum = average.finish();

    assertThat(spectrum.data()).containsExactly(tsys);
    assertThat(spectrum.quality().givenTsys()).isEqualTo(given);
    assertThat(spectrum.quality().deadDiode()).isEqualTo(dead);
  }

  @Test
  void polarisationsAreWeightedByTheRadiometerEquation() {
    Average quiet = small(1, "tsys=10", null);
    Average noisy = small(1, "tsys=20", null);
    quiet.add(plain(2, 2), plain(2, 1), NAN, 45);
    noisy.add(plain(2, 2), plain(2, 1), NAN, 45);

    quiet.merge(noisy);
    Spectrum both = quiet.finish();

    assertThat(both.data()).containsExactly((4 * 10 + 20) / 5f);
    assertThat(both.tsys()).isCloseTo(Math.sqrt((4 * 100 + 400) / 5.0), within(1e-9));
    assertThat(both.exposure()).isEqualTo(2);
    assertThat(both.quality().tsysSpread()).isEqualTo(1);
  }

  @Test
  void otherFrequenciesAreNotAveraged() {
    var other = new Average(setup(CHANNELS, 5.001e9), options(""), Telescope.UNKNOWN);

    assertThatThrownBy(() -> average("").merge(other)).hasMessageContaining("different frequen");
  }

  @ParameterizedTest
  @CsvSource({"ta, 46.851913", "ta*, 48.10873", "ta-star, 48.10873", "Jy, 24.16303"})
  void scalesByOpacityAirmassAndGain(String scale, float expected) {
    assertThat(scaled("tau=0.01 scale=" + scale, DISH, 37.514382))
        .isCloseTo(expected, within(2e-5f));
  }

  @Test
  void aMeasuredGainHoldsEveryEfficiencyAndACurveMayTakeElevation() {
    var gain = new Gain(List.of(0.5, 0.01), Gain.Angle.ELEVATION, 0.1, 25.0, 0.5, null, 0.9);

    // Two airmasses, and a relative gain of 0.8.
    assertThat(scaled("tau=0.1 scale=jy", gain, 30))
        .isCloseTo(46.851913f * 1.2214028f / 0.08f, within(1e-3f));
  }

  @Test
  void aSurfaceErrorOfAWavelengthOverFourPiCostsAFactorOfE() {
    var rough = new Gain(CURVE, Gain.Angle.ZENITH, null, 100.0, 0.7, 4771.345, 0.99);

    assertThat(scaled("tau=0.01 scale=jy", rough, 37.514382))
        .isCloseTo(24.16303f * (float) Math.E, within(1e-3f));
  }

  @ParameterizedTest
  @CsvSource({
    "scale=jy tau=0, false, 45, Jy needs a gain curve",
    "scale=ta* tau=0, false, 45, needs gain.loss-efficiency",
    "scale=jy tau=0, true, -3, under the horizon",
    "scale=jy tau=0, true, NaN, no valid elevation",
    "flag=0-9, true, 45, Every channel is flagged",
    "smooth=2, true, 45, the spectrum has 1 channels",
    "baseline=1, true, 45, too few for a baseline"
  })
  void nothingIsGuessed(String options, boolean withGain, double elevation, String message) {
    assertThatThrownBy(() -> scaled(options, withGain ? DISH : null, elevation))
        .isInstanceOf(CalibrationException.class)
        .hasMessageContaining(message);
  }

  @Test
  void tsysIsAskedForWhereItCannotBeMeasured() {
    Counts diode = new Counts(new float[] {30}, new float[] {36}, 1);

    assertThatThrownBy(() -> small(1, "", null).add(plain(1, 2), plain(1, 1), 2, 45))
        .hasMessageContainingAll("no noise diode", "--tsys");
    assertThatThrownBy(() -> small(1, "", null).add(diode, diode, 0, 45))
        .hasMessageContaining("--tcal");
    assertThatThrownBy(() -> small(1, "", null).add(plain(1, 2), diode, 2, 45))
        .hasMessageContaining("only one scan");
  }

  @Test
  void theRunsTcalGoesBeforeTheTelescopesAndThatBeforeTheFiles() {
    Counts diode = new Counts(new float[] {30}, new float[] {36}, 1);
    var telescope = new Telescope(null, null, null, 4.0, null);

    assertThat(List.of("", "tcal=8"))
        .map(
            options -> {
              var average = new Average(setup(1, 5e9), options(options), telescope);
              average.add(diode, diode, 2, 45);
              return Math.round(average.finish().tsys());
            })
        .containsExactly(22L, 44L);
  }

  @Test
  void smoothingKeepsEachBinAtItsChannelsMeanFrequency() {
    Average average = small(5, "tsys=1 smooth=2", null);
    average.add(plain(1, 2, 4, NAN, 6, 9), plain(1, 1, 1, 1, 1, 1), NAN, 45);

    Spectrum spectrum = average.finish();

    assertThat(spectrum.data()).containsExactly(2, 5);
    assertThat(spectrum.axis().frequency(0)).isEqualTo(5e9 - 15_000);
    assertThat(spectrum.axis().frequency(1)).isEqualTo(5e9 + 5_000);
  }

  private static float scaled(String options, @Nullable Gain gain, double elevation) {
    Average average = small(1, "tsys=46.851913 " + options, gain);
    average.add(plain(1, 2), plain(1, 1), NAN, elevation);
    return average.finish().data()[0];
  }

  private static Average small(int channels, String options, @Nullable Gain gain) {
    return new Average(
        setup(channels, 5e9), options(options), new Telescope(null, null, gain, null, null));
  }

  private static Counts plain(double seconds, float... counts) {
    return new Counts(counts, null, seconds);
  }
}
