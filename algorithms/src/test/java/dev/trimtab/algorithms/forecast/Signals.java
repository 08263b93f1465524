package dev.trimtab.algorithms.forecast;

import dev.trimtab.algorithms.series.Series;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

public final class Signals {
  private Signals() {}

  public static double[] values(int count, IntToDoubleFunction value) {
    return IntStream.range(0, count).mapToDouble(value).toArray();
  }

  public static Series series(double... values) {
    return Series.of(LongStream.range(0, values.length).map(i -> 300 * i).toArray(), values);
  }

  public static Load load(double... values) {
    return Load.of(series(values));
  }

  public static double sine(int index, double period) {
    return Math.sin(2 * Math.PI * index / period);
  }
}
