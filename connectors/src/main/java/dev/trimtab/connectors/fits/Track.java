package dev.trimtab.connectors.fits;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** The rows of one scan in one tuning, from whichever files. A row takes 16 bytes. */
final class Track {
  /** A scan has no pause this long, so rows beyond one belong to another scan of that number. */
  private static final long LONGEST_PAUSE = Duration.ofMinutes(10).toMillis();

  /** Where a row is, and what orders it. */
  record Entry(long millis, boolean diodeOn, int table, int row) {}

  private final Scan scan;
  private final Tuning tuning;
  private long[] packed = new long[4];
  private int size;
  private long start = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;
  private int longestRow;
  private boolean frequencySwitched;

  Track(Scan scan, Tuning tuning) {
    this.scan = scan;
    this.tuning = tuning;
  }

  void add(Row row, int table) {
    double duration = row.number("DURATION");
    double seconds = duration > 0 ? duration : row.number("EXPOSURE");
    add(
        new Entry(row.time().toEpochMilli(), row.is("CAL", false), table, row.index()),
        (int) (1000 * seconds));
    frequencySwitched |= !row.is("SIG", true);
  }

  private void add(Entry entry, int durationMillis) {
    if (2 * size == packed.length) {
      packed = Arrays.copyOf(packed, 2 * (size + size / 2));
    }
    packed[2 * size] = entry.millis() << 1 | (entry.diodeOn() ? 1 : 0);
    packed[2 * size + 1] = (long) entry.table() << 32 | entry.row();
    size++;
    start = Math.min(start, entry.millis());
    last = Math.max(last, entry.millis());
    longestRow = Math.max(longestRow, durationMillis);
  }

  /** Takes in the rows that another file holds of the same scan. */
  Track joined(Track other) {
    for (int i = 0; i < other.size; i++) {
      add(other.entry(i), other.longestRow);
    }
    frequencySwitched |= other.frequencySwitched;
    return this;
  }

  Scan scan() {
    return scan;
  }

  Tuning tuning() {
    return tuning;
  }

  int size() {
    return size;
  }

  boolean isFrequencySwitched() {
    return frequencySwitched;
  }

  long start() {
    return start;
  }

  /** An integration is at most two rows long. */
  long end() {
    return last + 2L * longestRow;
  }

  /** Sets the numbers of the tables that hold its rows. */
  void markTables(BitSet tables) {
    for (int i = 0; i < size; i++) {
      tables.set(entry(i).table());
    }
  }

  Entry entry(int i) {
    long when = packed[2 * i];
    long where = packed[2 * i + 1];
    return new Entry(when >> 1, (when & 1) == 1, (int) (where >> 32), (int) where);
  }

  /** In order of time, and otherwise as they were read. */
  List<Entry> entries() {
    var entries = new ArrayList<Entry>(size);
    for (int i = 0; i < size; i++) {
      entries.add(entry(i));
    }
    entries.sort(Comparator.comparingLong(Entry::millis));
    return entries;
  }

  /** Itself, or its parts if the scan's number was used in several sessions. */
  List<Track> bySession() {
    if (last - start <= LONGEST_PAUSE) {
      return List.of(this);
    }
    var parts = new ArrayList<>(List.of(new Track(scan, tuning)));
    for (Entry entry : entries()) {
      Track part = parts.get(parts.size() - 1);
      if (part.size > 0 && entry.millis() - part.end() > LONGEST_PAUSE) {
        part = new Track(scan, tuning);
        parts.add(part);
      }
      part.add(entry, longestRow);
      part.frequencySwitched = frequencySwitched;
    }
    return parts.size() == 1 ? List.of(this) : parts;
  }
}
