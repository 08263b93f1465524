package dev.trimtab.algorithms.forecast;

import dev.trimtab.algorithms.series.Series;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

final class Signals {
  private Signals() {}

  static double[] values(int count, IntToDoubleFunction value) {
    return IntStream.range(0, count).mapToDouble(value).toArray();
  }

  static Series series(double... values) {
    return Series.of(LongStream.range(0, values.length).map(i -> 300 * i).toArray(), values);
  }

  static Load load(double... values) {
    return Load.of(series(values));
  }

  static double sine(int index, double period) {
    return Math.sin(2 * Math.PI * index / period);
  }
}
