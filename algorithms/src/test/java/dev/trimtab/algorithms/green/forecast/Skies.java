package dev.trimtab.algorithms.green.forecast;

import static dev.trimtab.algorithms.green.planning.Scene.HOUR;
import static dev.trimtab.algorithms.green.planning.Scene.NOW;

import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.LongStream;

/** Feeds from a formula of the hours since {@code Scene.NOW}, which is a midnight. */
public final class Skies {
  private Skies() {}

  public static Series feed(int fromHour, int toHour, long period, DoubleUnaryOperator ofHour) {
    long[] times =
        LongStream.iterate(
                NOW + fromHour * HOUR, time -> time < NOW + toHour * HOUR, time -> time + period)
            .toArray();
    return Series.of(
        times,
        Arrays.stream(times)
            .mapToDouble(time -> ofHour.applyAsDouble((time - NOW) / 3600.0))
            .toArray());
  }

  /** Full sun from 10:00 to 14:00. */
  public static double sun(double hour) {
    int ofDay = Math.floorMod((int) Math.floor(hour), 24);
    return ofDay >= 10 && ofDay < 14 ? 1 : 0;
  }
}
