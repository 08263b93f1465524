package dev.trimtab.connectors.fits;

import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.algorithms.spectra.Telescopes;
import dev.trimtab.connectors.fits.Pairing.Pair;
import dev.trimtab.connectors.tables.BadInputException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What some files hold, as far as their headers and the descriptions of their rows tell.
 *
 * @param bytes of FITS, after unpacking
 * @param pairs the pairs of scans, counted once for each window, polarisation and feed
 * @param tags short header values that tell the kind of work, from the first pair
 */
public record Observation(
    List<Path> files, long bytes, int pairs, Map<String, String> tags, List<Skip> skipped) {
  private static final List<String> TAGS = List.of("TELESCOP", "OBJECT", "FRONTEND", "BACKEND");
  private static final int TAG_LENGTH = 68;

  /**
   * Reads no spectrum, though a gzipped file must be unpacked.
   *
   * @param inputs files and folders
   * @throws BadInputException if they hold no selected pair of scans
   */
  public static Observation inspect(
      List<Path> inputs, Telescopes telescopes, CalibrationOptions options) {
    List<Path> files = FitsFiles.in(inputs);
    var skips = new Skips();
    try (var index = RowIndex.of(files, telescopes, options, skips, source -> {})) {
      List<Pair> pairs = Pairing.of(index, skips);
      if (pairs.isEmpty()) {
        throw skips.nothingLeft(inputs);
      }
      long bytes = index.sources().stream().mapToLong(Source::size).sum();
      Map<String, String> tags = tags(index, pairs.get(0).signal(), bytes);
      return new Observation(files, bytes, pairs.size(), tags, skips.list());
    }
  }

  /**
   * Splits files into those that must be calibrated together, because they hold parts of the same
   * pair of scans. A broken file is on its own, and {@link #inspect} gives its reason.
   */
  public static List<List<Path>> split(
      List<Path> files, Telescopes telescopes, CalibrationOptions options) {
    return RelatedFiles.of(files, telescopes, options);
  }

  private static Map<String, String> tags(RowIndex index, Track signal, long bytes) {
    Row row = index.row(signal.entry(0));
    Map<String, String> tags = new LinkedHashMap<>();
    TAGS.forEach(name -> tags.put(name, row.text(name)));
    tags.put("OBSMODE", signal.scan().procedure());
    tags.put("CHANNELS", String.valueOf(signal.tuning().channels()));
    tags.put("SIZE", sizeClass(bytes));
    tags.values().removeIf(String::isEmpty);
    tags.replaceAll((name, value) -> value.substring(0, Math.min(value.length(), TAG_LENGTH)));
    return Collections.unmodifiableMap(tags);
  }

  /** The next of 1, 4, 16, 64... MB. */
  private static String sizeClass(long bytes) {
    long megabytes = 1;
    while (megabytes << 20 < bytes) {
      megabytes *= 4;
    }
    return megabytes + "MB";
  }
}
