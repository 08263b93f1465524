package dev.trimtab.connectors.fits;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds each scan's partner: the same project, procedure and tuning, and next to it in time. */
final class Pairing {
  /** Scans further apart than this belong to different sessions, whatever their numbers. */
  static final Duration LONGEST_GAP = Duration.ofMinutes(30);

  /** The two halves of a switch. In a nod, a feed's signal may be either scan. */
  record Pair(Track signal, Track reference) {
    Tuning tuning() {
      return signal.tuning();
    }

    int firstScan() {
      return signal.scan().firstOfPair();
    }

    long start() {
      return Math.min(signal.start(), reference.start());
    }

    long end() {
      return Math.max(signal.end(), reference.end());
    }

    String scans() {
      return "scans " + firstScan() + " and " + (firstScan() + 1);
    }
  }

  private record Key(String project, String procedure, int firstScan, Tuning tuning) {}

  private final RowIndex index;
  private final Skips skips;
  private final List<Pair> pairs = new ArrayList<>();

  private Pairing(RowIndex index, Skips skips) {
    this.index = index;
    this.skips = skips;
  }

  /** In order of time. */
  static List<Pair> of(RowIndex index, Skips skips) {
    Map<Key, List<Track>> candidates = new LinkedHashMap<>();
    for (Track track : index.tracks()) {
      Scan scan = track.scan();
      var key = new Key(scan.project(), scan.procedure(), scan.firstOfPair(), track.tuning());
      candidates.computeIfAbsent(key, unused -> new ArrayList<>(2)).addAll(track.bySession());
    }
    var pairing = new Pairing(index, skips);
    candidates.values().forEach(pairing::match);
    pairing.pairs.sort(
        Comparator.comparingLong(Pair::start).thenComparing(Pair::tuning, Tuning.ORDER));
    return pairing.pairs;
  }

  private void match(List<Track> tracks) {
    tracks.sort(Comparator.comparingLong(Track::start).thenComparingInt(t -> t.scan().sequence()));
    int next = 0;
    while (next < tracks.size()) {
      Track track = tracks.get(next++);
      if (next < tracks.size() && follows(track, tracks.get(next))) {
        orient(track, tracks.get(next++));
      } else {
        skips.add("scan " + track.scan().number(), whyAlone(track, tracks), true);
      }
    }
  }

  private static boolean follows(Track first, Track second) {
    return first.scan().isFirst()
        && !second.scan().isFirst()
        && second.start() - first.end() <= LONGEST_GAP.toMillis();
  }

  private static String whyAlone(Track track, List<Track> others) {
    Scan scan = track.scan();
    String partner =
        "its %s, scan %d,"
            .formatted(scan.isNod() ? "partner" : scan.isOn() ? "OFF" : "ON", scan.partner());
    return others.stream().anyMatch(other -> other.scan().number() == scan.partner())
        ? partner
            + " is missing: the scan of that number is from another session, as it is out of order"
            + " or over "
            + LONGEST_GAP.toMinutes()
            + " minutes away."
        : partner
            + " is missing, or has another project, procedure, window, polarisation, feed or number"
            + " of channels. If it is in another file, give both files or their folder.";
  }

  private void orient(Track first, Track second) {
    boolean nod = first.scan().isNod();
    boolean firstOn = nod ? isCentred(first) : first.scan().isOn();
    boolean secondOn = nod ? isCentred(second) : !firstOn;
    var pair = firstOn ? new Pair(first, second) : new Pair(second, first);
    if (first.isFrequencySwitched() || second.isFrequencySwitched()) {
      skips.add(pair, "they are frequency switched as well, which is not calibrated.", true);
    } else if (firstOn != secondOn) {
      pairs.add(pair);
    } else if (firstOn) {
      skips.add(pair, "FEEDXOFF and FEEDEOFF do not show which scan was off the source.", true);
    } else {
      skips.add(pair, "the feed is offset in both scans, so it never saw the source.", false);
    }
  }

  private boolean isCentred(Track track) {
    Row row = index.row(track.entry(0));
    return !isOffset(row.number("FEEDXOFF")) && !isOffset(row.number("FEEDEOFF"));
  }

  /** Far below any beam's width, and above rounding. */
  private static boolean isOffset(double degrees) {
    return Math.abs(degrees) > 1e-7;
  }
}
