package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;

/** Collects a series in any order. Of samples at one time the highest counts: the worst replica. */
final class Samples {
  private long[] times = new long[4];
  private double[] values = new double[4];
  private int size;
  private boolean rising = true;

  /** NaN is a gap. */
  void add(long time, double value) {
    if (Double.isNaN(value)) {
      return;
    }
    if (size == times.length) {
      resize(2 * size);
    }
    rising &= size == 0 || time > times[size - 1];
    times[size] = time;
    values[size++] = value;
  }

  Series toSeries() {
    resize(size);
    if (!rising) {
      sort();
    }
    return Series.of(times, values);
  }

  private void resize(int capacity) {
    times = Arrays.copyOf(times, capacity);
    values = Arrays.copyOf(values, capacity);
  }

  private void sort() {
    long[] sorted = times.clone();
    Arrays.sort(sorted);
    int distinct = 0;
    for (long time : sorted) {
      if (distinct == 0 || time != sorted[distinct - 1]) {
        sorted[distinct++] = time;
      }
    }
    double[] highest = new double[distinct];
    for (int i = 0; i < size; i++) {
      int place = Arrays.binarySearch(sorted, 0, distinct, times[i]);
      highest[place] = Math.max(highest[place], values[i]);
    }
    times = Arrays.copyOf(sorted, distinct);
    values = highest;
    size = distinct;
  }
}
