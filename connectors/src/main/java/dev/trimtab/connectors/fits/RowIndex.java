package dev.trimtab.connectors.fits;

import static java.util.Objects.requireNonNullElse;

import dev.trimtab.algorithms.spectra.CalibrationException;
import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.algorithms.spectra.Telescopes;
import dev.trimtab.connectors.fits.Track.Entry;
import dev.trimtab.connectors.tables.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The open files of a run, and where each scan's rows are. Building it reads no spectrum. */
final class RowIndex implements AutoCloseable {
  private static final int MAX_ROWS = 4_000_000;
  private static final int MAX_TRACKS = 200_000;
  private static final Set<String> CALIBRATED_SCALES = Set.of("TA", "TA*", "TMB", "JY", "FLUX");

  private record Key(Scan scan, Tuning tuning) {}

  private final List<Source> sources = new ArrayList<>();
  private final List<SpectraTable> tables = new ArrayList<>();
  private final Map<Key, Track> tracks = new LinkedHashMap<>();
  private final Map<Scan, Optional<String>> obstacles = new HashMap<>();
  private final List<Path> earlierOutputs = new ArrayList<>();
  private final Skips skips;
  private final Selection selection;
  private final TableFinder finder;
  private long rows;

  private RowIndex(Telescopes telescopes, CalibrationOptions options, Skips skips) {
    this.skips = skips;
    this.selection = new Selection(options);
    this.finder =
        new TableFinder(
            name -> requireNonNullElse(telescopes.choose(options, name).columns(), Map.of()));
  }

  /**
   * Indexes the rows that the options select. A file that cannot be read is skipped whole.
   *
   * @param opened is told of each file of spectra or flags before its rows are read
   */
  static RowIndex of(
      List<Path> files,
      Telescopes telescopes,
      CalibrationOptions options,
      Skips skips,
      Consumer<Source> opened) {
    var index = new RowIndex(telescopes, options, skips);
    try {
      files.forEach(file -> index.add(file, opened));
      index.selection.misses().forEach(words -> skips.add("the options", words, false));
      return index;
    } catch (RuntimeException e) {
      index.close();
      throw e instanceof CalibrationException
          ? new BadInputException(String.valueOf(e.getMessage()))
          : e;
    }
  }

  /** The files that hold selected rows, and their flags. */
  List<Source> sources() {
    return sources;
  }

  Collection<Track> tracks() {
    return tracks.values();
  }

  List<SpectraTable> tables() {
    return tables;
  }

  /** Files that an earlier calibration wrote. */
  List<Path> earlierOutputs() {
    return earlierOutputs;
  }

  Row row(Entry entry) {
    return tables.get(entry.table()).row(entry.row());
  }

  @Override
  public void close() {
    sources.forEach(Source::close);
  }

  private void add(Path file, Consumer<Source> opened) {
    Map<Key, Track> found = new LinkedHashMap<>();
    int before = sources.size();
    int known = tables.size();
    try {
      Source source = open(file);
      List<Headers.Unit> units = Headers.of(source);
      if (Provenance.marks(units.get(0).header())) {
        earlierOutputs.add(file);
        throw source.problem("Trimtab has calibrated it already. Give the raw file instead.");
      }
      List<SpectraTable> own = finder.tables(source, units, FlagFile.beside(file, this::open));
      sources.subList(before, sources.size()).forEach(opened);
      for (SpectraTable table : own) {
        rows += table.rows();
        tables.add(table);
        for (int n = 0; n < table.rows() && isWithinLimits(found); n++) {
          note(table.row(n), found);
        }
      }
    } catch (BadInputException e) {
      skips.add(file, e, !earlierOutputs.contains(file));
      found.clear();
      tables.subList(known, tables.size()).clear();
    }
    if (!isWithinLimits(found)) {
      throw new BadInputException(
          file,
          "it takes the run past its limit of 4 million rows, or of 200,000 scans counted once for"
              + " each window, polarisation and feed. Calibrate the data in parts.");
    }
    while (found.isEmpty() && sources.size() > before) {
      sources.remove(before).close();
    }
    found.forEach((key, track) -> tracks.merge(key, track, Track::joined));
  }

  private Source open(Path file) {
    Source source = Source.open(file);
    sources.add(source);
    return source;
  }

  private boolean isWithinLimits(Map<Key, Track> found) {
    return rows <= MAX_ROWS
        && Math.max(tracks.size() + found.size(), obstacles.size()) <= MAX_TRACKS;
  }

  private void note(Row row, Map<Key, Track> found) {
    String scale = row.text("TSCALE");
    String unit = scale.isEmpty() ? row.text("TUNIT7") : scale;
    if (CALIBRATED_SCALES.contains(Layout.upper(unit))) {
      skips.add(
          row.table().source().path().toString(),
          "its spectra are in " + unit + ", so they are calibrated already. Give the raw counts.",
          false);
      return;
    }
    Scan scan = Scan.of(row);
    Optional<String> obstacle = obstacles.computeIfAbsent(scan, Scan::obstacle);
    Tuning tuning = Tuning.of(row);
    if (!scan.isZeroed() && !selection.admits(scan, obstacle.isEmpty(), tuning)) {
      return;
    }
    if (obstacle.isPresent()) {
      skips.add("scan " + scan.number(), obstacle.get(), scan.isZeroed() || scan.isSwitched());
    } else if (tuning.isCrossProduct()) {
      skips.add("plnum " + tuning.plnum(), "it is a cross product of two polarisations.", false);
    } else {
      found
          .computeIfAbsent(new Key(scan, tuning), key -> new Track(scan, tuning))
          .add(row, tables.size() - 1);
    }
  }
}
