package dev.trimtab.connectors.fits;

import static dev.trimtab.connectors.fits.Spectra.CALIBRATOR;
import static dev.trimtab.connectors.fits.Spectra.options;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.connectors.fits.Calibration.Summary;
import dev.trimtab.connectors.fits.GeneratedObservation.Flaw;
import dev.trimtab.connectors.fits.GeneratedObservation.Switching;
import dev.trimtab.connectors.fits.Spectra.Cells;
import dev.trimtab.connectors.tables.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalibratorTest {
  private static final double LIGHT_KM_S = 299_792.458;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"ON_OFF,true,1", "OFF_ON,true,1", "NOD,true,2", "ON_OFF,false,1", "NOD,false,2"})
  void aKnownLineComesBackInJanskysAndTheLsrk(Switching mode, boolean diode, int spectra)
      throws IOException {
    Path raw =
        new GeneratedObservation(90)
            .switching(mode)
            .diode(diode)
            .integrations(16)
            .line(8, -37.5)
            .write(file("raw"));

    Calibration result =
        CALIBRATOR.calibrate(
            List.of(raw),
            options("scale", "jy", "tau", "0.01", "tsys", diode ? "" : "20"),
            file("out"));

    assertThat(result.doubtful()).isZero();
    assertThat(result.skipped()).isEmpty();
    assertThat(Spectra.read(file("out"))).hasSize(spectra).allSatisfy(CalibratorTest::holdsTheLine);
  }

  private static void holdsTheLine(Cells row) {
    double area = 0;
    double moment = 0;
    for (int i = 0; i < row.data().length; i++) {
      double hertz = row.number("CRVAL1") + (i + 1 - row.number("CRPIX1")) * row.number("CDELT1");
      double velocity = LIGHT_KM_S * (1 - hertz / row.number("RESTFREQ"));
      if (Math.abs(velocity + 37.5) < 5) {
        area += row.data()[i];
        moment += row.data()[i] * velocity;
      }
    }
    double step = LIGHT_KM_S * Math.abs(row.number("CDELT1")) / row.number("RESTFREQ");
    // A Gaussian's area is 1.0645 times its peak times its width.
    assertThat(area * step / (1.0645 * 3)).isCloseTo(8, within(0.08));
    assertThat(moment / area).isCloseTo(-37.5, within(0.02));
    assertThat(row.number("TSYS")).isCloseTo(20, within(0.2));
    assertThat(row.number("RMS") / row.number("RMSIDEAL")).isCloseTo(1, within(0.2));
    assertThat(row.values())
        .containsEntry("CTYPE1", "FREQ-LSR")
        .containsEntry("VELDEF", "RADI-LSR")
        .containsEntry("TUNIT7", "Jy")
        .containsEntry("FRONTEND", "Rcvr4_6");
  }

  @Test
  void averagesPolarisationsAndTheFeedsOfANodButNotPairs() throws IOException {
    Path raw =
        new GeneratedObservation(1)
            .switching(Switching.NOD)
            .bothPolarisations()
            .pairs(2)
            .write(file("raw"));

    Calibration result =
        CALIBRATOR.calibrate(List.of(raw), options("average", "both"), file("out"));

    assertThat(result.spectra())
        .extracting(Summary::label)
        .containsExactly(
            "GENERATED, scan 1, ifnum 0, plnum 0+1, fdnum 0+1",
            "GENERATED, scan 3, ifnum 0, plnum 0+1, fdnum 0+1");
    Cells row = Spectra.read(file("out")).get(0);
    assertThat(row.number("EXPOSURE")).isCloseTo(8 * 3.92 / 2, within(1e-9));
    assertThat(row.number("CRVAL4")).isEqualTo(1);
  }

  @Test
  void inAMixedFolderOnlyScansWithoutADiodeTakeTheGivenTsys() throws IOException {
    new GeneratedObservation(1).write(file("diode"));
    new GeneratedObservation(2).diode(false).write(file("none"));

    Calibration result = CALIBRATOR.calibrate(List.of(folder), options("tsys", "50"), file("out"));

    assertThat(result.givenTsys()).isEqualTo(1);
    assertThat(result.spectra())
        .extracting(s -> Math.round(s.quality().tsys()) + " " + s.label().endsWith("Tsys given"))
        .containsExactlyInAnyOrder("20 false", "50 true");
    assertThat(Spectra.read(file("out")))
        .extracting(row -> Math.round(row.number("TSYS")) + " " + row.get("NGIVEN"))
        .containsExactlyInAnyOrder("20 0", "50 2");
  }

  @ParameterizedTest
  @CsvSource({"4830.5, 0", "1420.4, 1"})
  void aRestFrequencyOfAnotherWindowIsADoubt(String megahertz, int doubtful) {
    List<Path> raw = List.of(new GeneratedObservation(1).write(file("raw")));

    assertThat(CALIBRATOR.calibrate(raw, options("restfreq", megahertz), null).doubtful())
        .isEqualTo(doubtful);
  }

  @Test
  void restatesTheSourcesVelocityForANewConvention() throws IOException {
    Path raw = new GeneratedObservation(1).line(2, 3000).write(file("raw"));

    CALIBRATOR.calibrate(List.of(raw), options("convention", "optical"), file("out"));

    assertThat(Spectra.read(file("out")).get(0).number("VELOCITY"))
        .isCloseTo(3e6 / (1 - 3000 / LIGHT_KM_S), within(1e-3));
  }

  @Test
  void writesATableForEachNumberOfChannels() throws IOException {
    for (int seed = 1; seed <= 3; seed++) {
      new GeneratedObservation(seed).channels(seed == 2 ? 256 : 512).write(file("raw" + seed));
    }

    CALIBRATOR.calibrate(List.of(folder), options(), file("out"));

    assertThat(Spectra.read(file("out")))
        .extracting(row -> row.data().length)
        .containsExactly(512, 512, 256);
    assertThat(text(file("out")).split("XTENSION", -1)).hasSize(3);
  }

  @Test
  void recordsOptionsAndInputsInPrintableHistory() throws Exception {
    Path raw = new GeneratedObservation(1).write(file("it's\n100%"));
    byte[] sum = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(raw));

    CALIBRATOR.calibrate(List.of(raw), options("smooth", "4"), file("out"));

    assertThat(text(file("out")))
        .contains("Calibrated by Trimtab", "Option smooth = 4", "Option frame = lsrk")
        .contains("Input it's%0A100%25.fits", "SHA256 " + HexFormat.of().formatHex(sum));
  }

  @Test
  void skipsAreFoldedAndGoIntoTheHistoryWithoutTheirFolders() throws IOException {
    new GeneratedObservation(1).write(file("good"));
    new GeneratedObservation(2).diode(false).bothPolarisations().write(file("none"));
    Files.createFile(file("empty"));

    CALIBRATOR.calibrate(List.of(folder), options(), file("out"));

    assertThat(text(file("out")))
        .contains("Skipped empty.fits: it is empty.")
        .contains("Skipped scans 1 and 2 (2 spectra, ifnum 0): The scans have no noise");
    assertThat(Spectra.read(file("out"))).hasSize(1);
  }

  @Test
  void moreSkipsThanTheHistoryHoldsLeaveTheFileSound() throws IOException {
    Path good = new GeneratedObservation(1).write(file("good"));
    for (int cut = 100; cut < 140; cut++) {
      Files.write(file("cut" + cut), Arrays.copyOf(Files.readAllBytes(good), cut));
    }

    CALIBRATOR.calibrate(List.of(folder), options(), file("out"));

    assertThat(text(file("out"))).contains("More was skipped than fits here.");
    assertThat(Spectra.read(file("out"))).hasSize(1);
  }

  @Test
  void aDoubtfulSpectrumIsListedAndPlottedAfterAnyNumberOfGoodOnes() {
    new GeneratedObservation(1).integrations(1).pairs(Calibration.LISTED + 1).write(file("good"));
    new GeneratedObservation(2).flaw(Flaw.NOISY).write(file("noisy"));

    Calibration result = CALIBRATOR.calibrate(List.of(folder), options(), null);

    assertThat(result.total()).isEqualTo(Calibration.LISTED + 2);
    assertThat(result.spectra()).hasSize(Calibration.LISTED + 1);
    Summary last = result.spectra().get(Calibration.LISTED);
    assertThat(last.doubts()).singleElement().asString().contains("radiometer");
    assertThat(last.quickLook()).isNotNull();
  }

  @Test
  void neverWritesOverAnInputByAnyName() throws IOException {
    Path raw = new GeneratedObservation(1).write(file("raw"));
    byte[] before = Files.readAllBytes(raw);

    for (Path out :
        List.of(
            raw,
            Files.createSymbolicLink(file("soft"), raw),
            Files.createLink(file("hard"), raw))) {
      assertThatThrownBy(() -> CALIBRATOR.calibrate(List.of(folder), options(), out))
          .hasMessageContaining("it is also an input");
    }
    assertThat(raw).hasBinaryContent(before);
  }

  @Test
  void replacesItsEarlierOutputInTheInputFolderWithoutCountingIt() {
    new GeneratedObservation(1).write(file("raw"));
    CALIBRATOR.calibrate(List.of(folder), options(), file("out"));

    Calibration again = CALIBRATOR.calibrate(List.of(folder), options(), file("out"));

    assertThat(again.total()).isEqualTo(1);
    assertThat(again.skipped()).singleElement().asString().contains("calibrated it already");
  }

  @Test
  void aFailureLeavesTheOldOutputAndNoDraft() throws IOException {
    Path raw = new GeneratedObservation(1).flaw(Flaw.DEAD_DIODE).write(file("raw"));
    Path out = file("out");
    Path good = new GeneratedObservation(2).write(file("good"));
    CALIBRATOR.calibrate(List.of(good), options(), out);
    byte[] old = Files.readAllBytes(out);

    assertThatThrownBy(() -> CALIBRATOR.calibrate(List.of(raw), options(), out))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("diode shows no signal");

    assertThat(out).hasBinaryContent(old);
    assertThat(folder.toFile().list()).hasSize(3);
  }

  @Test
  void anInterruptEndsTheRunAndLeavesNothing() {
    List<Path> raw = List.of(new GeneratedObservation(1).write(file("raw")));

    assertThatThrownBy(
            () ->
                CALIBRATOR.calibrate(
                    raw, options(), file("out"), share -> Thread.currentThread().interrupt()))
        .isInstanceOf(CancellationException.class);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(folder.toFile().list()).containsExactly("raw.fits");
  }

  private Path file(String name) {
    return folder.resolve(name + ".fits");
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), US_ASCII);
  }
}
