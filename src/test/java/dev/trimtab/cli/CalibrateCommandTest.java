package dev.trimtab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.trimtab.connectors.fits.GeneratedObservation;
import dev.trimtab.connectors.fits.GeneratedObservation.Flaw;
import dev.trimtab.connectors.fits.GeneratedObservation.Switching;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import nom.tam.fits.BinaryTableHDU;
import nom.tam.fits.Fits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalibrateCommandTest {
  private static final double LIGHT_KM_S = 299_792.458;

  @TempDir Path folder;
  private final StringWriter said = new StringWriter();

  /**
   * The generator works out the dish's gain for itself. The telescope's velocity, and the Sun's
   * 12.883 km/s towards this source, are from Astropy 5.2.1.
   */
  @ParameterizedTest
  @CsvSource({
    "ON_OFF, true, --frame lsrk, -37.5, -4933.694",
    "OFF_ON, true, --frame lsrk, -37.5, -4935.347",
    "NOD, true, --fdnum 0, -37.5, -4933.694",
    "NOD, true, --fdnum 1, -37.5, -4935.347",
    "NOD, true, --average both, -37.5, -4933.694",
    "ON_OFF, false, --tsys 20, -37.5, -4933.694",
    "OFF_ON, false, --tsys 20, -37.5, -4935.347",
    "NOD, false, --tsys 20 --average feeds, -37.5, -4933.694",
    "ON_OFF, true, --baseline 3 --smooth 2 --flag auto, -37.5, -4933.694",
    "ON_OFF, true, --frame barycentric, -50.385, 7949.281"
  })
  void aKnownLineComesBackInJyAtItsVelocity(
      Switching switching, boolean diode, String options, double velocity, double vframe)
      throws IOException {
    new GeneratedObservation(1)
        .session("TEST", Instant.parse("2021-03-01T06:00:00Z"), 1)
        .switching(switching)
        .diode(diode)
        .integrations(64)
        .bothPolarisations()
        .line(30, -37.5)
        .write(folder.resolve("raw.fits"));

    assertThat(run("raw.fits --out out.fits --scale jy --tau 0.01 " + options)).isZero();

    assertThat(said.toString()).contains(" 0 doubtful");
    try (var fits = new Fits(folder.resolve("out.fits").toFile())) {
      var table = (BinaryTableHDU) fits.getHDU(1);
      float[] data = (float[]) table.getElement(0, table.findColumn("DATA"));
      double step = number(table, "CDELT1") / GeneratedObservation.FORMALDEHYDE * LIGHT_KM_S;
      double first =
          LIGHT_KM_S * (1 - number(table, "CRVAL1") / GeneratedObservation.FORMALDEHYDE)
              - (1 - number(table, "CRPIX1")) * step;
      double sum = 0;
      double moment = 0;
      for (int channel = 0; channel < data.length; channel++) {
        double at = first - channel * step;
        if (Math.abs(at - velocity) < 5) {
          sum += data[channel];
          moment += data[channel] * at;
        }
      }
      // A Gaussian's area is 1.0645 times its peak and its width at half of that.
      assertThat(sum * Math.abs(step)).isCloseTo(1.0645 * 30 * 3, withinPercentage(0.5));
      assertThat(moment / sum).isCloseTo(velocity, within(0.005));
      assertThat(number(table, "VFRAME")).isCloseTo(vframe, within(0.1));
    }
  }

  @Test
  void doubtsAndSkipsAreNamedInTheTerminalAndTheReport() throws IOException {
    new GeneratedObservation(1)
        .object("</script>")
        .flaw(Flaw.NOISY)
        .write(folder.resolve("a.fits"));
    new GeneratedObservation(2).diode(false).write(folder.resolve("b.fits"));

    assertThat(run("a.fits b.fits --report page.html")).isZero();

    assertThat(said.toString()).contains("Doubtful", "radiometer equation", "Skipped", "--tsys");
    assertThat(folder.resolve("page.html"))
        .content()
        .contains("Velocity (LSRK, radio)", "radiometer equation", "\\u003c/script>, scan 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "gain: {curve: [1]} | gain: angle must say",
        "gain: {curve: [1, null], angle: zenith} | gain: curve must hold only numbers",
        "gain: {curve: [1, a], angle: zenith} | gain.curve cannot be",
        "site: {longitude: 1, height: 2} | site: latitude must be given"
      })
  void aTelescopeThatIsHalfDescribedIsRefused(String part, String message) throws IOException {
    Files.writeString(folder.resolve("own.yml"), "trimtab.telescopes.dish." + part);

    assertThat(run("raw.fits --settings own.yml")).isEqualTo(Exit.BAD_INPUT.code());
    assertThat(said.toString()).contains("trimtab.telescopes.dish." + message);
  }

  @Test
  void aTelescopeOfTheSettingsGivesItsOwnGain() throws IOException {
    new GeneratedObservation(1).write(folder.resolve("raw.fits"));
    Files.writeString(
        folder.resolve("own.yml"),
        "trimtab.telescopes.nanshan.gain: {curve: [1], angle: elevation, dpfu: 0.1}");

    assertThat(run("raw.fits --settings own.yml --telescope nanshan --scale jy --tau 0")).isZero();
    assertThat(said.toString()).contains("1 good", " Jy");
  }

  @ParameterizedTest
  @CsvSource({
    "--out out.fits --telescope nanshan --scale jy --tau 0, Jy needs a gain curve",
    "--out out.fits --report page.html --scale jy, --tau",
    "--out out.fits --telescope parkes, 'Give one of gbt, nanshan'",
    "--out out.fits --frame galactic, --frame cannot be",
    "--out raw.fits, it is also an input",
    "--out raw.fits --report page.html, it is also an input",
    "--out out.fits --report raw.fits, it is also an input",
    "--out out.fits --report out.fits, named for two outputs"
  })
  void aRefusalNamesItsCauseAndWritesNothing(String options, String message) throws IOException {
    Path raw = new GeneratedObservation(1).write(folder.resolve("raw.fits"));
    byte[] before = Files.readAllBytes(raw);

    assertThat(run("raw.fits " + options)).isEqualTo(Exit.BAD_INPUT.code());

    assertThat(said.toString()).startsWith("trimtab: ").contains(message);
    assertThat(folder.toFile().list()).containsExactly("raw.fits");
    assertThat(raw).hasBinaryContent(before);
  }

  @ParameterizedTest
  @CsvSource({
    "calibrate b.fits --out, a.fits",
    "calibrate b.fits --out, a.raw",
    "calibrate b.fits --report, a.fits",
    "calibrate b.fits --report, a.raw",
    "forecast load.csv --out, a.fits",
    "forecast load.csv --report, a.raw"
  })
  void noOutputReplacesAnObservationThatIsNoInput(String line, String name) throws IOException {
    Path raw = new GeneratedObservation(1).write(folder.resolve(name));
    new GeneratedObservation(2).write(folder.resolve("b.fits"));
    byte[] before = Files.readAllBytes(raw);

    assertThat(trimtab(line + " " + name)).isEqualTo(Exit.BAD_INPUT.code());

    assertThat(said.toString()).contains(name, "Give the output another name");
    assertThat(raw).hasBinaryContent(before);
  }

  private static double number(BinaryTableHDU table, String column) {
    return Array.getDouble(table.getElement(0, table.findColumn(column)), 0);
  }

  private int run(String options) {
    return trimtab("calibrate " + options);
  }

  private int trimtab(String line) {
    String[] words =
        Arrays.stream(line.split(" "))
            .map(word -> word.matches("\\w+\\.[a-z]+") ? folder.resolve(word).toString() : word)
            .toArray(String[]::new);
    return Main.run(new PrintWriter(said), new PrintWriter(said), words);
  }
}
