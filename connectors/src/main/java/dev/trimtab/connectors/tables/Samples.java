package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.series.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Collects rows of a time and some values, in any order. They fill blocks that are never copied
 * while they grow, so memory stays near eight bytes a number.
 */
final class Samples {
  private static final int FIRST_BLOCK_ROWS = 4;
  private static final int LARGEST_BLOCK_ROWS = 512;

  private final int width;
  private final List<double[]> blocks = new ArrayList<>();
  private double[] block = {};
  private int filled;
  private int rows;

  Samples(int valuesInRow) {
    width = 1 + valuesInRow;
  }

  /** A value of NaN is a gap in its column. */
  void add(long time, double[] values) {
    if (filled == block.length) {
      block = new double[width * Math.min(rows + FIRST_BLOCK_ROWS, LARGEST_BLOCK_ROWS)];
      blocks.add(block);
      filled = 0;
    }
    block[filled++] = (double) time;
    for (int i = 1; i < width; i++) {
      block[filled++] = values[i - 1];
    }
    rows++;
  }

  /**
   * Gives up the rows, as a series for each column. Of the values at one time the highest counts,
   * which is the worst replica's.
   */
  List<Series> drain() {
    long[] times = new long[rows];
    double[][] columns = new double[width - 1][rows];
    int row = 0;
    for (double[] full : blocks) {
      row = unpack(full, row, times, columns);
    }
    blocks.clear();
    long[] distinct = isRising(times) ? times : sortedDistinct(times);
    List<Series> series = new ArrayList<>();
    for (double[] values : columns) {
      series.add(
          withoutGaps(distinct, distinct == times ? values : highest(times, values, distinct)));
    }
    return series;
  }

  private int unpack(double[] full, int row, long[] times, double[][] columns) {
    for (int at = 0; at < full.length && row < rows; at += width, row++) {
      times[row] = (long) full[at];
      for (int i = 1; i < width; i++) {
        columns[i - 1][row] = full[at + i];
      }
    }
    return row;
  }

  private static boolean isRising(long[] times) {
    for (int i = 1; i < times.length; i++) {
      if (times[i] <= times[i - 1]) {
        return false;
      }
    }
    return true;
  }

  private static long[] sortedDistinct(long[] times) {
    long[] sorted = times.clone();
    Arrays.sort(sorted);
    int count = 0;
    for (long time : sorted) {
      if (count == 0 || time != sorted[count - 1]) {
        sorted[count++] = time;
      }
    }
    return Arrays.copyOf(sorted, count);
  }

  private static double[] highest(long[] times, double[] values, long[] distinct) {
    double[] highest = new double[distinct.length];
    Arrays.fill(highest, Double.NaN);
    for (int i = 0; i < times.length; i++) {
      int place = Arrays.binarySearch(distinct, times[i]);
      if (Double.isNaN(highest[place]) || values[i] > highest[place]) {
        highest[place] = values[i];
      }
    }
    return highest;
  }

  /** Columns with no gap share one array of times. */
  private static Series withoutGaps(long[] times, double[] values) {
    int known = 0;
    for (double value : values) {
      known += Double.isNaN(value) ? 0 : 1;
    }
    if (known == values.length) {
      return Series.of(times, values);
    }
    long[] keptTimes = new long[known];
    double[] keptValues = new double[known];
    for (int from = 0, to = 0; to < known; from++) {
      if (!Double.isNaN(values[from])) {
        keptTimes[to] = times[from];
        keptValues[to++] = values[from];
      }
    }
    return Series.of(keptTimes, keptValues);
  }
}
