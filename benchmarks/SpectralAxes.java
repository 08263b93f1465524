import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trimtab.algorithms.spectra.Axis;
import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.algorithms.spectra.Frame;
import dev.trimtab.algorithms.spectra.Observer;
import dev.trimtab.algorithms.spectra.Pointing;
import dev.trimtab.algorithms.spectra.Setup;
import dev.trimtab.algorithms.spectra.Site;
import dev.trimtab.algorithms.spectra.Telescope;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import nom.tam.fits.BinaryTableHDU;
import nom.tam.fits.Fits;

/**
 * Compares frame corrections with Astropy's, and spectral axes with GBTIDL's. It takes a folder
 * that holds velocity/corrections.csv and the files named below, and exits 1 if any is too far off.
 */
public final class SpectralAxes {
  private static final double LIGHT = 299_792_458;
  private static final double CORRECTION_TOLERANCE = 0.1;
  private static final double AXIS_TOLERANCE = 1;

  /** An axis that GBTIDL wrote, and the row that it belongs to. No convention means frequency. */
  private record Case(String name, String file, int row, String frame, String convention) {}

  private static final String NGC2782 = "frames/ngc2782-raw.fits";
  private static final String NGC2415 = "ps-ngc2415/raw-1int.fits";
  private static final String W43 = "ps-w43-cband/gbtidl.fits";
  private static final List<Case> CASES =
      List.of(
          new Case("ngc2782-frequency-TOPO", NGC2782, 2, "topocentric", ""),
          new Case("ngc2782-frequency-GEO", NGC2782, 2, "geocentric", ""),
          new Case("ngc2782-frequency-HEL", NGC2782, 2, "heliocentric", ""),
          new Case("ngc2782-frequency-BAR", NGC2782, 2, "barycentric", ""),
          new Case("ngc2782-frequency-LSR", NGC2782, 2, "lsrk", ""),
          new Case("ngc2415-velocity-RADI-HEL", NGC2415, 0, "heliocentric", "radio"),
          new Case("ngc2415-velocity-OPTI-HEL", NGC2415, 0, "heliocentric", "optical"),
          new Case("ngc2415-velocity-TRUE-HEL", NGC2415, 0, "heliocentric", "relativistic"),
          new Case("w43-if0-velocity-RADI-LSR", W43, 0, "lsrk", "radio"),
          new Case("w43-if19-velocity-RADI-LSR", W43, 1, "lsrk", "radio"),
          new Case("w43-if42-velocity-RADI-LSR", W43, 2, "lsrk", "radio"));

  public static void main(String[] args) throws IOException {
    if (args.length != 1) {
      System.err.println("Usage: SpectralAxes.java FOLDER");
      System.exit(2);
    }
    Path folder = Path.of(args[0]);
    double correction = worstCorrection(folder.resolve("velocity/corrections.csv"));
    System.out.printf("Worst error in m/s%n%-28s %10.4f%n%n", "corrections.csv", correction);
    System.out.printf("%-28s %10s %10s%n", "", "as it is", "no VFRAME");
    double axis = 0;
    for (Case one : CASES) {
      double stated = worstChannel(folder, one, true);
      double computed = worstChannel(folder, one, false);
      System.out.printf("%-28s %10.4f %10.4f%n", one.name(), stated, computed);
      axis = Math.max(axis, Math.max(stated, computed));
    }
    System.exit(correction <= CORRECTION_TOLERANCE && axis <= AXIS_TOLERANCE ? 0 : 1);
  }

  private static double worstCorrection(Path table) throws IOException {
    double worst = 0;
    for (String line : Files.readAllLines(table).stream().skip(1).toList()) {
      String[] cells = line.split(",");
      double[] numbers = IntStream.range(2, 9).mapToDouble(i -> Double.valueOf(cells[i])).toArray();
      var observer =
          new Observer(new Site(numbers[0], numbers[1], numbers[2]), Instant.parse(cells[0] + "Z"));
      Pointing source = Pointing.icrs(numbers[3], numbers[4]);
      worst = Math.max(worst, Math.abs(observer.correction(Frame.BARYCENTRIC, source) - numbers[5]));
      worst = Math.max(worst, Math.abs(observer.correction(Frame.LSRK, source) - numbers[6]));
    }
    return worst;
  }

  private static double worstChannel(Path folder, Case one, boolean withVframe) throws IOException {
    double[] expected = column(folder.resolve("frames/" + one.name() + ".txt.gz"));
    Axis axis =
        Axis.of(
            setup(folder.resolve(one.file()), one.row(), expected.length, withVframe),
            CalibrationOptions.of(Map.of("frame", one.frame(), "convention", one.convention())),
            Telescope.UNKNOWN);
    return IntStream.range(0, expected.length)
        .mapToDouble(
            i ->
                one.convention().isEmpty()
                    ? LIGHT * (axis.frequency(i) / (1e9 * expected[i]) - 1)
                    : axis.velocity(i) - 1e3 * expected[i])
        .map(Math::abs)
        .max()
        .orElseThrow();
  }

  private static double[] column(Path file) throws IOException {
    try (var text = new GZIPInputStream(Files.newInputStream(file))) {
      return new String(text.readAllBytes(), UTF_8)
          .lines()
          .skip(3)
          .mapToDouble(line -> Double.parseDouble(line.strip().split("\\s+")[0]))
          .toArray();
    }
  }

  private static Setup setup(Path file, int row, int channels, boolean withVframe)
      throws IOException {
    try (var fits = new Fits(file.toFile())) {
      var table = (BinaryTableHDU) fits.getHDU(1);
      Function<String, Object> cell = name -> table.getElement(row, table.findColumn(name));
      Function<String, String> text = name -> cell.apply(name).toString().strip();
      ToDoubleFunction<String> number = name -> Array.getDouble(cell.apply(name), 0);
      return new Setup(
          channels,
          text.apply("CTYPE1"),
          number.applyAsDouble("CRVAL1"),
          number.applyAsDouble("CRPIX1"),
          number.applyAsDouble("CDELT1"),
          number.applyAsDouble("RESTFREQ"),
          number.applyAsDouble("FREQRES"),
          text.apply("VELDEF"),
          withVframe ? number.applyAsDouble("VFRAME") : Double.NaN,
          Instant.parse(text.apply("DATE-OBS") + "Z"),
          new Pointing(
              text.apply("CTYPE2"),
              number.applyAsDouble("CRVAL2"),
              number.applyAsDouble("CRVAL3"),
              text.apply("RADESYS"),
              number.applyAsDouble("EQUINOX")),
          new Site(
              number.applyAsDouble("SITELONG"),
              number.applyAsDouble("SITELAT"),
              number.applyAsDouble("SITEELEV")));
    }
  }
}
