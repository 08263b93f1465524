package dev.trimtab.connectors.fits;

import dev.trimtab.algorithms.plan.Chart;
import dev.trimtab.algorithms.spectra.Quality;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run made, in a size that does not grow with the run. The output file has every spectrum.
 *
 * @param total the spectra that were made
 * @param doubtful how many of them have doubts
 * @param givenTsys how many of them took Tsys from the options
 * @param spectra in the output's order: the first {@value #LISTED} good ones, and as many doubtful
 */
public record Calibration(
    List<Input> inputs,
    int total,
    int doubtful,
    int givenTsys,
    List<Summary> spectra,
    List<Skip> skipped) {
  public static final int LISTED = 500;
  public static final int PLOTTED = 12;

  /** A file that went into the output, with its size and checksum as it is on disk. */
  public record Input(String name, long bytes, String sha256) {}

  /**
   * One spectrum.
   *
   * @param row in the output, from 0 and through all tables
   * @param scan the signal scan
   * @param plnums several if polarisations were averaged; so too {@code fdnums}
   * @param exposure the effective time in seconds
   * @param quickLook for the first few: see {@link Calibrator#plotted}
   */
  public record Summary(
      int row,
      String object,
      int scan,
      int referenceScan,
      int ifnum,
      List<Integer> plnums,
      List<Integer> fdnums,
      int channels,
      String unit,
      double exposure,
      Quality quality,
      List<String> doubts,
      @Nullable Chart quickLook) {

    /** Such as "W43, scan 7, ifnum 0, plnum 0+1, fdnum 0", and "Tsys given" if it was. */
    public String label() {
      return "%sscan %d, ifnum %d, plnum %s, fdnum %s%s"
          .formatted(
              object.isEmpty() ? "" : object + ", ",
              scan,
              ifnum,
              sum(plnums),
              sum(fdnums),
              quality.givenTsys() > 0 ? ", Tsys given" : "");
    }

    private static String sum(List<Integer> numbers) {
      return String.join("+", numbers.stream().map(String::valueOf).toList());
    }
  }
}
