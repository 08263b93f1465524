package dev.trimtab.connectors.fits;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.algorithms.spectra.Telescopes;
import dev.trimtab.connectors.tables.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Groups files that hold parts of one pair of scans. Only one is open at a time. */
final class RelatedFiles {
  private record Key(String project, String procedure, int firstScan) {}

  /** When a file saw a pair, and whether it holds both of its scans. */
  private record Span(int file, long start, long end, boolean whole) {}

  private RelatedFiles() {}

  static List<List<Path>> of(List<Path> files, Telescopes telescopes, CalibrationOptions options) {
    Map<Key, List<Span>> spans = new HashMap<>();
    for (int file = 0; file < files.size(); file++) {
      spansOf(files.get(file), file, telescopes, options)
          .forEach((key, own) -> spans.computeIfAbsent(key, k -> new ArrayList<>(1)).add(own));
    }
    int[] leaders = IntStream.range(0, files.size()).toArray();
    for (List<Span> same : spans.values()) {
      same.sort(Comparator.comparingLong(Span::start));
      for (int i = 1; i < same.size(); i++) {
        if (belongTogether(same.get(i - 1), same.get(i))) {
          leaders[leader(leaders, same.get(i).file())] = leader(leaders, same.get(i - 1).file());
        }
      }
    }
    return List.copyOf(
        IntStream.range(0, files.size())
            .boxed()
            .collect(
                groupingBy(
                    i -> leader(leaders, i), LinkedHashMap::new, mapping(files::get, toList())))
            .values());
  }

  /** Banks overlap in time. Otherwise a file that has both scans needs no other. */
  private static boolean belongTogether(Span earlier, Span later) {
    long gap = later.start() - earlier.end();
    return gap < 0
        || (!(earlier.whole() && later.whole()) && gap <= Pairing.LONGEST_GAP.toMillis());
  }

  private static Map<Key, Span> spansOf(
      Path path, int file, Telescopes telescopes, CalibrationOptions options) {
    Map<Key, Span> spans = new HashMap<>();
    if (!Files.isRegularFile(path)) {
      return spans;
    }
    try (var index = RowIndex.of(List.of(path), telescopes, options, new Skips(), source -> {})) {
      Map<Key, List<Track>> tracks = index.tracks().stream().collect(groupingBy(RelatedFiles::key));
      tracks.forEach((key, same) -> spans.put(key, span(file, same)));
    } catch (BadInputException pastALimit) {
      return Map.of();
    }
    return spans;
  }

  private static Span span(int file, List<Track> tracks) {
    return new Span(
        file,
        tracks.stream().mapToLong(Track::start).min().orElseThrow(),
        tracks.stream().mapToLong(Track::end).max().orElseThrow(),
        tracks.stream().map(track -> track.scan().number()).distinct().count() > 1);
  }

  private static Key key(Track track) {
    Scan scan = track.scan();
    return new Key(scan.project(), scan.procedure(), scan.firstOfPair());
  }

  private static int leader(int[] leaders, int file) {
    int at = file;
    while (leaders[at] != at) {
      leaders[at] = leaders[leaders[at]];
      at = leaders[at];
    }
    return at;
  }
}
