package dev.trimtab.connectors.fits;

import static dev.trimtab.connectors.fits.Spectra.CALIBRATOR;
import static dev.trimtab.connectors.fits.Spectra.TELESCOPES;
import static dev.trimtab.connectors.fits.Spectra.options;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.connectors.fits.GeneratedObservation.Switching;
import dev.trimtab.connectors.fits.Spectra.Cells;
import dev.trimtab.connectors.tables.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import nom.tam.fits.Fits;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file in another form gives the spectrum of the plain one, or a message with the cause. */
class ReadingTest {
  @TempDir Path folder;
  private Path raw;
  private List<Cells> rows;
  private float[] expected;

  @BeforeEach
  void calibrateAPlainFile() throws IOException {
    raw = new GeneratedObservation(5).channels(64).write(file("raw"));
    rows = Spectra.read(raw);
    expected = spectrum(raw);
  }

  @Test
  void rowsMayComeInAnyOrderAndColumnsInAnyType() throws IOException {
    Collections.reverse(rows);
    for (Cells row : rows) {
      row.put("DATA", new double[][] {(double[]) Spectra.converted(row.data(), double.class)});
      row.put("TCAL", (short) 2);
      row.put("SCAN", row.number("SCAN"));
      row.put("CAL", row.get("CAL").equals("T"));
      row.rename("OBSMODE", "obsmode");
    }
    assertThat(spectrum(edited())).isEqualTo(expected);
  }

  @Test
  void aKeywordStandsInForAColumnButNeverOverridesOne() throws IOException {
    rows.forEach(row -> row.values().remove("TCAL"));
    Path file =
        Spectra.write(
            file("keywords"),
            rows,
            header -> {
              header.addValue("TCAL", 2, null);
              header.addValue("SCAN", 77, null);
            });

    assertThat(spectrum(file)).isEqualTo(expected);
    assertThat(Spectra.read(file("out")).get(0).values())
        .containsEntry("TCAL", 2.0)
        .containsEntry("SCAN", 1);
  }

  @Test
  void columnsHaveTheNamesThatTheTelescopesSettingsGive() throws IOException {
    for (Cells row : rows) {
      row.rename("TCAL", "TDIODE");
      row.rename("DATA", "SPECTRUM");
    }
    refused(edited(), "its table has no DATA");

    rows.forEach(row -> row.put("TELESCOP", "other"));
    assertThat(spectrum(edited())).isEqualTo(expected);
  }

  @Test
  void theTwoScansMayLieInTwoFiles() throws IOException {
    Path on = Spectra.write(file("on"), rows.subList(0, 4));
    Path off = Spectra.write(file("off"), rows.subList(4, 8));
    Path other = new GeneratedObservation(6).write(file("other"));
    Path broken = Files.writeString(file("broken"), "text");

    assertThat(spectrum(off, on)).isEqualTo(expected);
    refused(on, "its OFF, scan 2, is missing");
    assertThat(Observation.split(List.of(on, other, broken, off), TELESCOPES, options()))
        .containsExactly(List.of(on, off), List.of(other), List.of(broken));
  }

  @Test
  void scansOfAnotherProjectOrSessionAreNoPartners() throws IOException {
    rows.subList(4, 8).forEach(row -> row.put("PROJID", "ANOTHER"));
    refused(edited(), "is missing");

    rows = Spectra.read(raw);
    rows.subList(4, 8).forEach(ReadingTest::aYearLater);
    refused(edited(), "another session");
  }

  @Test
  void aReferenceOfAnotherNameIsADoubtUnlessItLiesNearby() throws IOException {
    List<Cells> reference = rows.subList(4, 8);
    reference.forEach(row -> row.put("OBJECT", "OTHER"));
    assertThat(calibrate(edited()).spectra().get(0).doubts()).noneMatch(d -> d.contains("OTHER"));

    double declination = rows.get(0).number("CRVAL3");
    for (Cells row : reference) {
      row.put("CRVAL2", rows.get(0).number("CRVAL2"));
      row.put("CRVAL3", declination - Math.copySign(60, declination));
    }
    assertThat(calibrate(edited()).spectra().get(0).doubts())
        .contains("The reference scan is of another source: OTHER, 60 degrees away.");
  }

  @Test
  void pairsAndLoneHalvesThatAreSkippedCountAsLost() throws IOException {
    rows.forEach(ReadingTest::aYearLater);
    Path lone = Spectra.write(file("lone"), rows.subList(0, 4));
    Path without = new GeneratedObservation(6).diode(false).pairs(8).write(file("without"));

    assertThat(calibrate(raw, lone, without, gzipped()).skipped())
        .extracting(Skip::loss)
        .containsExactly(true, false, true);
  }

  @Test
  void zeroedRowsAndUnreadableFilesAreLossesButEarlierOutputsAreNot() throws IOException {
    byte[] bytes = Files.readAllBytes(new GeneratedObservation(6).pairs(2).write(file("half")));
    Arrays.fill(bytes, bytes.length * 3 / 4, bytes.length, (byte) 0);
    Files.write(file("half"), bytes);
    List<Path> files = List.of(file("half"), Files.createFile(file("empty")), file("out"));

    assertThat(Observation.inspect(files, TELESCOPES, options("scan", "1")).skipped())
        .extracting(Skip::loss)
        .containsExactly(true, true, false);
  }

  @Test
  void sessionsThatShareNumbersGiveASpectrumEach() throws IOException {
    rows.forEach(ReadingTest::aYearLater);
    Path later = edited();

    assertThat(calibrate(raw, later).spectra())
        .extracting(s -> s.quality().integrations())
        .containsExactly(2, 2);
    assertThat(Observation.split(List.of(raw, later), TELESCOPES, options())).hasSize(2);
  }

  private static void aYearLater(Cells row) {
    row.put("DATE-OBS", row.get("DATE-OBS").toString().replace("2024", "2025"));
  }

  @Test
  void aFileGivenTwiceOrWithItsCopyIsCountedOnce() throws IOException {
    Calibration result = calibrate(raw, raw, Files.copy(raw, file("copy")), gzipped());

    assertThat(result.spectra()).extracting(s -> s.quality().integrations()).containsExactly(2);
    assertThat(result.skipped()).singleElement().asString().contains("copy.fits", "counted once");
  }

  @Test
  void twoVersionsOfOneScanAreRefused() throws IOException {
    rows.get(0).data()[9] *= 2;
    Path changed = edited();

    assertThatThrownBy(() -> calibrate(raw, changed)).hasMessageContaining("different counts");
  }

  @Test
  void unevenScansAreRefused() throws IOException {
    rows.remove(7);
    refused(edited(), "1 rows with the diode on and 2 with it off");
    rows.remove(6);
    refused(edited(), "2 integrations and the reference 1");
  }

  @Test
  void aFeedThatNeverSawTheSourceIsSkippedWhileTheOtherGoesOn() throws IOException {
    rows = Spectra.read(new GeneratedObservation(1).switching(Switching.NOD).write(file("nod")));
    rows.stream().filter(row -> row.number("FDNUM") == 1).forEach(row -> row.put("FEEDEOFF", 0.1));

    Calibration result = calibrate(edited());

    assertThat(result.total()).isEqualTo(1);
    assertThat(result.skipped())
        .singleElement()
        .asString()
        .contains("fdnum 1", "never saw the source");
  }

  @Test
  void otherKindsOfScanAreNamed() throws IOException {
    rows.forEach(row -> row.put("OBSMODE", "Track:FSWITCH:FSW12"));
    refused(edited(), "frequency switched");
    rows.forEach(row -> row.put("TUNIT7", "Ta"));
    refused(edited(), "calibrated already");
  }

  @Test
  void eitherScanSelectsThePairAndAMissSaysWhatThereIs() {
    assertThat(CALIBRATOR.calibrate(List.of(raw), options("scan", "2"), null).total()).isEqualTo(1);
    assertThatThrownBy(() -> CALIBRATOR.calibrate(List.of(raw), options("scan", "9"), null))
        .hasMessageContaining("scan 9. Give one of 1, 2.");
    assertThat(CALIBRATOR.calibrate(List.of(raw), options("ifnum", "0,99"), null).skipped())
        .extracting(Skip::reason)
        .containsExactly("no selected row has ifnum 99. Give one of 0.");
  }

  @Test
  void spursAreBlankedInTheTelescopesFilesOnly() throws IOException {
    for (Cells row : rows) {
      row.values().putAll(Map.of("VSPRVAL", 16.0, "VSPDELT", 20.0, "VSPRPIX", 33.0));
    }
    assertThat(blanks(edited())).containsExactly(12, 52);

    rows.forEach(row -> row.put("VSPRPIX", 32.0));
    assertThat(blanks(edited())).isEmpty();
  }

  @Test
  void flagsBesideTheFileAreApplied() throws IOException {
    Path flags = folder.resolve("raw.flag");
    Files.writeString(
        flags,
        "[header]\nversion = 1.0\n[flags]\n#\n*|1:2|*|*|0|*|3,10|4,10|rfi\n*|7|*|*|*|*|*|*|\n");
    assertThat(blanks(raw)).containsExactly(3, 4, 10);
    assertThat(calibrate(raw).inputs())
        .extracting(Calibration.Input::name)
        .containsExactly("raw.fits", "raw.flag");

    Files.writeString(flags, "[flags]\n*|one\n");
    refused(raw, "raw.flag, line 2");
  }

  @Test
  void aGzippedFileIsCalibratedUnlessItIsCutShort() throws IOException {
    Path packed = gzipped();
    assertThat(spectrum(packed)).isEqualTo(expected);

    refused(
        Files.write(packed, Arrays.copyOf(Files.readAllBytes(packed), 900)),
        "gzip stream is truncated");
  }

  @Test
  void aFileCutAnywhereIsCalledTruncated() throws IOException {
    byte[] whole = Files.readAllBytes(raw);
    for (int length = 9; length < whole.length - Headers.BLOCK; length += 957) {
      refused(Files.write(file("cut"), Arrays.copyOf(whole, length)), "truncated");
    }
  }

  @Test
  void filesThatHoldNoSpectraAreNamedForWhatTheyAre() throws IOException {
    try (var fits = new Fits()) {
      fits.addHDU(Fits.makeHDU(new float[4][4]));
      fits.write(file("image").toFile());
    }
    refused(file("image"), "holds an image");
    refused(Files.createFile(file("empty")), "it is empty");
    refused(Files.writeString(file("text"), "a,b\n1,2\n"), "not a FITS file");
    refused(file("absent"), "no such file");
    refused(Files.createDirectory(folder.resolve("bare")), "it holds no file");
    String text = Files.readString(raw, ISO_8859_1).replace("'64E ", "'65E ");
    refused(Files.writeString(file("odd"), text, ISO_8859_1), "do not add up to NAXIS1");
  }

  @Test
  void bytesBeyondTheHeadersAccountAreNotPassedOver() throws IOException {
    String text = Files.readString(raw, ISO_8859_1);
    refused(Files.writeString(file("joined"), text + text, ISO_8859_1), "joined end to end");
    refused(Files.writeString(file("longer"), text + "12345", ISO_8859_1), "5 bytes longer");
  }

  @Test
  void textThatFitsForbidsDoesNotReachTheOutput() throws IOException {
    String text =
        Files.readString(raw, ISO_8859_1)
            .replace("FRONTEND", "FRONT\u00c9ND")
            .replace("'deg", "'\u00b0  ")
            .replace("Rcvr", "R\u00e9vr");

    assertThat(spectrum(Files.writeString(file("latin"), text, ISO_8859_1))).isEqualTo(expected);
    assertThat(Spectra.read(file("out")).get(0).values()).containsEntry("FRONT?ND", "R?vr4_6");
  }

  @Test
  void aBrokenFileIsSkippedWhileTheRestGoesOn() throws IOException {
    rows.get(5).put("DATE-OBS", "yesterday");

    Calibration result = calibrate(edited(), raw);

    assertThat(result.inputs()).extracting(Calibration.Input::name).containsExactly("raw.fits");
    assertThat(result.skipped())
        .singleElement()
        .asString()
        .contains("row 6: DATE-OBS is 'yesterday'");
  }

  @Test
  void inspectionGivesTheSizeThePairsAndTheKindOfWork() throws IOException {
    Observation seen = Observation.inspect(List.of(gzipped()), TELESCOPES, options());

    assertThat(seen.bytes()).isEqualTo(Files.size(raw));
    assertThat(seen.pairs()).isEqualTo(1);
    assertThat(seen.tags())
        .containsAllEntriesOf(
            Map.of("FRONTEND", "Rcvr4_6", "OBSMODE", "OnOff", "CHANNELS", "64", "SIZE", "1MB"));
  }

  private void refused(Path file, String cause) {
    assertThatThrownBy(() -> calibrate(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  private Calibration calibrate(Path... files) {
    return CALIBRATOR.calibrate(List.of(files), options(), file("out"));
  }

  private float[] spectrum(Path... files) throws IOException {
    assertThat(calibrate(files).total()).isEqualTo(1);
    return Spectra.read(file("out")).get(0).data();
  }

  private int[] blanks(Path file) throws IOException {
    float[] data = spectrum(file);
    return IntStream.range(0, data.length).filter(i -> Float.isNaN(data[i])).toArray();
  }

  private Path edited() throws IOException {
    Files.deleteIfExists(file("edited"));
    return Spectra.write(file("edited"), rows);
  }

  private Path gzipped() throws IOException {
    Path packed = folder.resolve("packed.fits.gz");
    try (var out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      Files.copy(raw, out);
    }
    return packed;
  }

  private Path file(String name) {
    return folder.resolve(name + ".fits");
  }
}
