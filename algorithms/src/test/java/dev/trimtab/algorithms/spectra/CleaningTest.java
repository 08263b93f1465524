package dev.trimtab.algorithms.spectra;

import static dev.trimtab.algorithms.spectra.Receiver.CHANNELS;
import static dev.trimtab.algorithms.spectra.Receiver.NOTHING;
import static dev.trimtab.algorithms.spectra.Receiver.TCAL;
import static dev.trimtab.algorithms.spectra.Receiver.TSYS;
import static dev.trimtab.algorithms.spectra.Receiver.average;
import static dev.trimtab.algorithms.spectra.Receiver.line;
import static dev.trimtab.algorithms.spectra.Receiver.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.trimtab.algorithms.plan.Chart;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Baselines, flags and quality, on noisy spectra whose truth is known. */
class CleaningTest {
  private final Receiver receiver = new Receiver();

  @ParameterizedTest
  @CsvSource({"0, 0, ''", "500, 0, ''", "0, 200, ''", "20, 5, smooth=16 baseline=2 flag=auto"})
  void goodDataPassesWithLinesAndBrightContinuum(double continuum, double peak, String options) {
    IntToDoubleFunction line = line(peak, 900, 20);

    Quality quality =
        receiver.observe(options, 4, channel -> continuum + line.applyAsDouble(channel)).quality();

    assertThat(quality.tsys()).isCloseTo(TSYS, withinPercentage(0.5));
    assertThat(quality.noiseRatio()).isBetween(0.9, 1.15);
    assertThat(quality.flagged()).isZero();
    assertThat(QualityPolicy.DEFAULT.doubts(quality)).isEmpty();
  }

  @Test
  void aStandingWaveIsNoNoise() {
    Quality quality = receiver.observe("", 4, channel -> 0.2 * Math.sin(channel * 0.8)).quality();

    assertThat(quality.noiseRatio()).isBetween(0.9, 1.2);
  }

  @Test
  void theExpectedNoiseIsTheRadiometerEquations() {
    // 4 integrations of 5 s, in 4 channels of 10 kHz.
    assertThat(receiver.observe("smooth=4", 4, NOTHING).quality().expectedNoise())
        .isCloseTo(TSYS / Math.sqrt(20 * 40_000), withinPercentage(0.5));
  }

  @ParameterizedTest
  @CsvSource({
    "900, 1, 0, 0, 1, 45, 'Tsys is 900 K, outside 5 to 500 K.'",
    "30, 2.5, 0, 0, 1, 45, The noise is 2.5 times what the radiometer equation gives.",
    "30, 0, 0, 0, 1, 45, The noise is 0 times what the radiometer equation gives.",
    "30, NaN, 0, 0, 1, 45, Too few channels hold data to measure the noise.",
    "30, 1, 0.3, 0, 1, 45, '30% of the data is blank or flagged, above 20%.'",
    "30, 1, 0, 0, 2, 45, Tsys changes by a factor of 2 between integrations.",
    "30, 1, 0, 0, 1, -2, The source is under the horizon. Check the ELEVATIO column."
  })
  void eachDoubtIsASentence(
      double tsys, double noise, double flagged, int dead, double spread, double up, String doubt) {
    assertThat(
            QualityPolicy.DEFAULT.doubts(
                new Quality(tsys, noise, 1, flagged, 9, 0, dead, spread, 1, up)))
        .containsExactly(doubt);
  }

  @Test
  void aDeadDiodeIsLeftOutWhicheverSignItsNoiseHas() {
    Average average = average("");
    for (int i = 0; i < 9; i++) {
      average.add(receiver.lookWithDeadDiode(), receiver.lookWithDeadDiode(), TCAL, 45);
    }
    assertThatThrownBy(average::finish).hasMessageContainingAll("shows no signal", "--tsys");

    average.add(receiver.look(NOTHING), receiver.look(NOTHING), TCAL, 45);
    Quality quality = average.finish().quality();

    assertThat(quality.tsys()).isCloseTo(TSYS, withinPercentage(1));
    assertThat(QualityPolicy.DEFAULT.doubts(quality).get(0)).contains("in 9 of 10 integrations");
  }

  @ParameterizedTest
  @CsvSource({
    "50, 1000, 2, 3, 0.01",
    "5, 1000, 80, 3, 0.01",
    "-2, 500, 60, 5, 0.03",
    "0.07, 1100, 60, 2, 0.01",
    "5, 1750, 40, 2, 0.01"
  })
  void theBaselineIsNotPulledByTheLine(
      double peak, int centre, double sigma, int degree, double tolerance) {
    IntToDoubleFunction line = line(peak, centre, sigma);
    IntToDoubleFunction sky = c -> 3 + 1e-3 * c - 4e-7 * c * c + line.applyAsDouble(c);

    float[] data = receiver.observe("tsys=31 baseline=" + degree, 4, sky).data();

    // The noise is 0.08 K in a channel, of which a fifth degree carries 0.01 K across its gap.
    double left =
        IntStream.range(centre - 200, centre + 200)
            .mapToDouble(channel -> data[channel] - line.applyAsDouble(channel))
            .average()
            .orElseThrow();
    assertThat(left).isCloseTo(0, within(tolerance));
  }

  @ParameterizedTest
  @CsvSource({"1", "2", "12"})
  void aMaserOneChannelWideIsNotFlaggedThoughThePointingWanders(int integrations) {
    Average average = average("flag=auto");
    for (int i = 0; i < integrations; i++) {
      IntToDoubleFunction maser = line(i % 2 == 0 ? 1000 : 700, 900, 0.2);
      average.add(receiver.look(maser), receiver.look(NOTHING), TCAL, 45);
    }

    assertThat(blanks(average.finish())).isEmpty();
  }

  @Test
  void whatShowsOffTheSourceOrComesAndGoesIsFlagged() {
    Average average = average("flag=auto,7-8");
    for (int i = 0; i < 8; i++) {
      int integration = i;
      IntToDoubleFunction sky =
          c -> c == 300 || c == 301 ? 9 : c == 1500 && integration == 3 ? 5 : 0;
      average.add(receiver.look(sky), receiver.look(c -> c == 300 || c == 301 ? 8 : 0), TCAL, 45);
    }

    Spectrum spectrum = average.finish();

    assertThat(blanks(spectrum)).containsExactly(7, 8, 300, 301, 1500);
    assertThat(spectrum.quality().flagged()).isEqualTo(5.0 / CHANNELS);
  }

  @Test
  void theQuickLookAscendsAndKeepsANarrowLine() {
    Chart chart = QuickLook.of(receiver.observe("", 1, line(100, 901, 0.2)));

    var range = (Chart.Curve) chart.series().get(1);
    assertThat(chart.across()).isEqualTo(new Chart.Across("Velocity (topocentric, radio)", "km/s"));
    assertThat(range.places()).hasSize(512).isSorted();
    assertThat(range.values().get(511 - 901 / 4)).isCloseTo(100, withinPercentage(3));
  }

  private static int[] blanks(Spectrum spectrum) {
    float[] data = spectrum.data();
    return IntStream.range(0, data.length).filter(c -> Float.isNaN(data[c])).toArray();
  }
}
