package dev.trimtab.connectors.fits;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.connectors.fits.Pairing.Pair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The spectra that one run is to make, in the order in which they are written. */
final class CalibrationRun {
  /** The pairs that go into one spectrum share this. What is averaged over is left out. */
  private record Key(String project, int firstScan, Tuning tuning) {}

  private final Calibrator calibrator;
  private final CalibrationOptions options;
  private final RowIndex index;
  private final List<Pair> pairs;
  private final Reducer reducer;
  private final DoubleConsumer progress;
  private final double rows;
  private long rowsDone;

  CalibrationRun(
      Calibrator calibrator,
      CalibrationOptions options,
      RowIndex index,
      Skips skips,
      DoubleConsumer progress) {
    this.calibrator = calibrator;
    this.options = options;
    this.index = index;
    this.progress = progress;
    this.pairs = Pairing.of(index, skips);
    this.rows = pairs.stream().mapToLong(pair -> pair.signal().size()).sum();
    this.reducer = new Reducer(index, calibrator.telescopes(), options, skips, this::advance);
  }

  boolean isEmpty() {
    return pairs.isEmpty();
  }

  /** The files that hold the pairs, each followed by its flags. */
  List<Source> sources() {
    return tablesOf(pairs.stream()).stream()
        .flatMap(table -> Stream.concat(Stream.of(table.source()), table.flags().source().stream()))
        .distinct()
        .toList();
  }

  /** The TELESCOP of the first pair. */
  String telescope() {
    return index.row(pairs.get(0).signal().entry(0)).text("TELESCOP");
  }

  /** Every option, given or not, and what the settings say of the telescope. */
  Map<String, String> settings() {
    Map<String, String> defaults =
        Map.of("scale", options.scale().toString(), "frame", options.frame().toString());
    Map<String, String> all = new LinkedHashMap<>();
    for (String name : CalibrationOptions.NAMES) {
      all.put(
          "Option " + name,
          options.texts().getOrDefault(name, defaults.getOrDefault(name, "(not given)")));
    }
    all.put("Settings", calibrator.telescopes().choose(options, telescope()).toString());
    return all;
  }

  /** Calibrates and writes one spectrum at a time, with a table for each number of channels. */
  Summaries into(@Nullable FitsWriter writer) throws IOException {
    var summaries = new Summaries(calibrator.plotted());
    Map<Integer, List<List<Pair>>> tables =
        groups().stream()
            .collect(
                groupingBy(
                    g -> g.get(0).tuning().channels() / options.smooth(),
                    LinkedHashMap::new,
                    toList()));
    for (var table : tables.entrySet()) {
      List<SpectraTable> inputs = tablesOf(table.getValue().stream().flatMap(List::stream));
      var output = new OutputRows(Math.max(1, table.getKey()), options.scale(), inputs);
      for (List<Pair> group : table.getValue()) {
        Optional<Reduced> reduced = reducer.reduce(group);
        if (reduced.isPresent()) {
          List<String> doubts = doubts(reduced.get());
          summaries.add(reduced.get(), doubts);
          if (writer != null) {
            writer.add(output.of(reduced.get(), doubts));
          }
        }
      }
    }
    progress.accept(1);
    return summaries;
  }

  private List<String> doubts(Reduced reduced) {
    return Stream.concat(
            Mismatches.of(reduced, index).stream(),
            calibrator.policy().doubts(reduced.spectrum().quality()).stream())
        .toList();
  }

  private void advance(int signalRows) {
    rowsDone += signalRows;
    progress.accept(rowsDone / rows);
  }

  /** The pairs of each spectrum. */
  private List<List<Pair>> groups() {
    var groups = new ArrayList<List<Pair>>();
    Map<Key, List<Pair>> latest = new HashMap<>();
    for (Pair pair : pairs) {
      Key key = key(pair);
      List<Pair> group = latest.get(key);
      if (group == null || pair.start() > group.get(0).end()) {
        group = new ArrayList<>(1);
        groups.add(group);
        latest.put(key, group);
      }
      group.add(pair);
    }
    return groups;
  }

  /** In position switching other feeds see other sky, so only those of a nod are averaged. */
  private Key key(Pair pair) {
    Tuning own = pair.tuning();
    Scan scan = pair.signal().scan();
    boolean anyPolarisation = options.averagePolarisations();
    boolean anyFeed = options.averageFeeds() && scan.isNod();
    return new Key(
        scan.project(),
        pair.firstScan(),
        new Tuning(
            own.ifnum(),
            anyPolarisation ? 0 : own.plnum(),
            anyFeed ? 0 : own.fdnum(),
            own.channels(),
            own.restHz(),
            anyPolarisation || anyFeed ? 0 : own.stokes()));
  }

  private List<SpectraTable> tablesOf(Stream<Pair> some) {
    var used = new BitSet();
    some.flatMap(pair -> Stream.of(pair.signal(), pair.reference()))
        .forEach(track -> track.markTables(used));
    return used.stream().mapToObj(index.tables()::get).toList();
  }
}
