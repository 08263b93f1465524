package dev.trimtab.algorithms.spectra;

import java.util.List;

/** Whole numbers as people list them: 6,10-13. */
public record Numbers(List<Range> ranges) {
  /** Both ends are included. */
  public record Range(int first, int last) {
    public boolean holds(int number) {
      return first <= number && number <= last;
    }

    @Override
    public String toString() {
      return first == last ? String.valueOf(first) : first + "-" + last;
    }
  }

  public boolean isEmpty() {
    return ranges.isEmpty();
  }

  /** As a selection: an empty one admits every number. */
  public boolean admits(int number) {
    return isEmpty() || ranges.stream().anyMatch(range -> range.holds(number));
  }

  @Override
  public String toString() {
    return String.join(",", ranges.stream().map(Range::toString).toList());
  }
}
