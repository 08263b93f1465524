package dev.trimtab.algorithms.spectra;

import static dev.trimtab.algorithms.spectra.Receiver.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Frames and conventions. Corrections and positions were worked out with Astropy 5.2.1. */
class AxisTest {
  private static final Site GBT = new Site(-79.83983, 38.43312, 824.595);
  private static final Site NANSHAN = new Site(87.178, 43.471, 2080.0);
  private static final Instant TIME = Instant.parse("2016-08-01T16:00:00Z");
  private static final Pointing W43 = Pointing.icrs(281.9, -1.94);

  @ParameterizedTest
  @CsvSource({
    "TOPOCENTRIC, 0, 0",
    "GEOCENTRIC, -260.371, 25.033",
    "HELIOCENTRIC, -15264.398, -12535.366",
    "BARYCENTRIC, -15270.218, -12546.853",
    "LSRK, -22493.029, 4109.721"
  })
  void correctsToEachFrame(Frame frame, double atGreenBank, double atNanshan) {
    var greenBank = new Observer(GBT, Instant.parse("2021-02-10T07:38:37.5Z"));

    assertThat(greenBank.correction(frame, Pointing.icrs(114.2375, 35.2419)))
        .isCloseTo(atGreenBank, within(0.05));
    assertThat(new Observer(NANSHAN, TIME).correction(frame, W43))
        .isCloseTo(atNanshan, within(0.05));
  }

  /** The Earth's rotation is known to a second without tables, which is 15 arcseconds of sky. */
  @ParameterizedTest
  @CsvSource({
    "GLON, 30.767928, -0.031045, '', NaN, 0.05",
    "RA, 281.249830, -1.995849, FK4, 1950, 0.05",
    "RA---SIN, 281.249830, -1.995849, '', 1950, 0.05",
    "RA, 282.172915, -1.915614, FK5, 2021, 0.05",
    "AZ, 174.041010, 44.451604, '', 0, 1",
    "HA, -4.252395, -1.916910, '', 0, 1"
  })
  void aPlaceHasOneVelocityHoweverItIsWritten(
      String type, double around, double up, String system, double equinox, double tolerance) {
    var pointing = new Pointing(type, around, up, system, equinox);

    assertThat(new Observer(NANSHAN, TIME).correction(Frame.LSRK, pointing))
        .isCloseTo(4109.721, within(tolerance));
  }

  @ParameterizedTest
  @CsvSource({"RADIO, 0.2", "OPTICAL, 0.25", "RELATIVISTIC, 0.2195121951"})
  void theConventionsDifferAtFourFifthsOfTheRestFrequency(Convention convention, double ofLight) {
    assertThat(convention.velocity(0.8e9, 1e9)).isCloseTo(ofLight * 299_792_458, within(0.1));
  }

  @ParameterizedTest
  @CsvSource({
    "FREQ-OBS, RELA-LSR, -4000, lsrk, 4000",
    "FREQ-OBS, RELA-LSR, 0, lsrk, 4109.721",
    "FREQ-OBS, RELA-LSR, NaN, lsrk, 4109.721",
    "FREQ-OBS, TRUE-HEL, 12535, lsrk, 4109.721",
    "FREQ-OBS, RELA-LSD, 999, lsrk, 4109.721",
    "FREQ-LSR, RELA-LSR, NaN, lsrk, 0",
    "FREQ-LSR, RELA-LSR, NaN, topo, -4109.721"
  })
  void vframeCountsOnlyForItsOwnFrame(
      String ctype1, String veldef, double vframe, String frame, double velocity) {
    var atNanshan = new Telescope(null, NANSHAN, null, null, null);

    Axis axis = Axis.of(rows(ctype1, veldef, vframe, W43), options("frame=" + frame), atNanshan);

    assertThat(axis.velocity(0)).isCloseTo(velocity, within(0.05));
    assertThat(axis.veldef()).isEqualTo(frame.equals("lsrk") ? "RELA-LSR" : "RELA-OBS");
  }

  @ParameterizedTest
  @CsvSource({
    "FREQ-OBS, RA, FK5, false, no SITELONG",
    "FREQ-OBS, RA, GAPPT, true, The position is in GAPPT",
    "FREQ-OBS, OLON, '', true, CTYPE2 is \"OLON\"",
    "VELO-LSR, RA, FK5, true, CTYPE1 is \"VELO-LSR\""
  })
  void whatCannotBePlacedIsRefused(
      String ctype1, String type, String system, boolean sited, String message) {
    Setup rows = rows(ctype1, "", Double.NaN, new Pointing(type, 1, 2, system, 2000));
    var telescope = new Telescope(null, sited ? GBT : null, null, null, null);

    assertThatThrownBy(() -> Axis.of(rows, CalibrationOptions.defaults(), telescope))
        .isInstanceOf(CalibrationException.class)
        .hasMessageContaining(message);
  }

  private static Setup rows(String ctype1, String veldef, double vframe, Pointing pointing) {
    return new Setup(8, ctype1, 5e9, 1, -1e3, 5e9, 1e3, veldef, vframe, TIME, pointing, null);
  }
}
