package dev.trimtab.connectors.fits;

import dev.trimtab.algorithms.spectra.CalibrationException;
import dev.trimtab.connectors.fits.Track.Entry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A track's rows in order of time, each counted once.
 *
 * @param on the rows with the diode on: one for each of {@code off}, or none
 */
record Integrations(List<Entry> off, List<Entry> on) {
  static Integrations of(Track track, RowIndex index, CountReader counts, Skips skips) {
    List<Entry> entries = track.entries();
    List<Entry> off =
        distinct(entries.stream().filter(e -> !e.diodeOn()).toList(), index, counts, skips);
    List<Entry> on =
        distinct(entries.stream().filter(Entry::diodeOn).toList(), index, counts, skips);
    if (!on.isEmpty() && on.size() != off.size()) {
      throw new CalibrationException(
          "Scan %d has %d rows with the diode on and %d with it off, so some are missing."
              .formatted(track.scan().number(), on.size(), off.size()));
    }
    return new Integrations(off, on);
  }

  int size() {
    return off.size();
  }

  boolean hasDiode() {
    return !on.isEmpty();
  }

  /**
   * Rows of one time are copies if their counts agree. If not, they are integrations quicker than
   * DATE-OBS can show where they share a table, and two versions of the data where they do not.
   */
  private static List<Entry> distinct(
      List<Entry> entries, RowIndex index, CountReader counts, Skips skips) {
    var kept = new ArrayList<Entry>(entries.size());
    Set<Long> seen = new HashSet<>();
    for (Entry entry : entries) {
      Entry before = kept.isEmpty() ? entry : kept.get(kept.size() - 1);
      if (kept.isEmpty() || before.millis() != entry.millis()) {
        seen.clear();
        kept.add(entry);
        continue;
      }
      SpectraTable first = index.tables().get(before.table());
      SpectraTable table = index.tables().get(entry.table());
      if (seen.isEmpty()) {
        seen.add(counts.fingerprint(first, before.row()));
      }
      Path original = first.source().path();
      Path file = table.source().path();
      if (!seen.add(counts.fingerprint(table, entry.row()))) {
        skips.add(
            file.toString(), "it repeats rows of " + original + ", which are counted once.", false);
      } else if (before.table() == entry.table()) {
        kept.add(entry);
      } else {
        throw new CalibrationException(
            "%s and %s hold the same integrations with different counts. Give only one of them."
                .formatted(original, file));
      }
    }
    return kept;
  }
}
