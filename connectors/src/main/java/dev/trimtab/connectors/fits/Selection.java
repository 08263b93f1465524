package dev.trimtab.connectors.fits;

import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.algorithms.spectra.Numbers;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Admits the rows that the options ask for, and can say what was there instead. */
final class Selection {
  private static final int SHOWN = 20;

  /** One option, with the lowest values that it has met. */
  private static final class Choice {
    private final String name;
    private final Numbers wanted;
    private final SortedSet<Integer> met = new TreeSet<>();
    private final Set<Numbers.Range> unmatched;

    Choice(String name, Numbers wanted) {
      this.name = name;
      this.wanted = wanted;
      this.unmatched = new LinkedHashSet<>(wanted.ranges());
    }

    boolean admits(int number) {
      if (wanted.isEmpty()) {
        return true;
      }
      if (met.add(number) && met.size() > SHOWN + 1) {
        met.remove(met.last());
      }
      unmatched.removeIf(range -> range.holds(number));
      return wanted.admits(number);
    }

    Optional<String> miss() {
      if (unmatched.isEmpty() || met.isEmpty()) {
        return Optional.empty();
      }
      String there = String.join(", ", met.stream().limit(SHOWN).map(String::valueOf).toList());
      return Optional.of(
          "no selected row has %s %s. Give one of %s%s."
              .formatted(
                  name,
                  new Numbers(List.copyOf(unmatched)),
                  there,
                  met.size() > SHOWN ? " and so on" : ""));
    }
  }

  private final Choice scans;
  private final Choice windows;
  private final Choice polarisations;
  private final Choice feeds;

  Selection(CalibrationOptions options) {
    scans = new Choice("scan", options.scans());
    windows = new Choice("ifnum", options.windows());
    polarisations = new Choice("plnum", options.polarisations());
    feeds = new Choice("fdnum", options.feeds());
  }

  /** Naming either scan of a pair selects both. */
  boolean admits(Scan scan, boolean paired, Tuning tuning) {
    return (scans.admits(scan.number()) || (paired && scans.wanted.admits(scan.partner())))
        && windows.admits(tuning.ifnum())
        && polarisations.admits(tuning.plnum())
        && feeds.admits(tuning.fdnum());
  }

  /** The listed numbers that matched no row, in words. */
  List<String> misses() {
    return List.of(scans, windows, polarisations, feeds).stream()
        .flatMap(choice -> choice.miss().stream())
        .toList();
  }
}
