package dev.trimtab.algorithms.forecast;

import dev.trimtab.algorithms.series.Series;
import java.util.Map;

/** A series, and what is known of the work behind it, such as its labels and its image. */
public record Load(Series values, Map<String, String> metadata) {
  public Load {
    metadata = Map.copyOf(metadata);
  }

  public static Load of(Series values) {
    return new Load(values, Map.of());
  }

  /** The load as it was known just before the time. */
  public Load before(long epochSecond) {
    return new Load(values.before(epochSecond), metadata);
  }

  /** The load as it was known when the sample at this index had just come in. */
  public Load upTo(int index) {
    return before(values.time(index) + 1);
  }
}
