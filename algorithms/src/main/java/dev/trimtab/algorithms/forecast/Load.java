package dev.trimtab.algorithms.forecast;

import dev.trimtab.algorithms.series.Series;
import java.util.List;
import java.util.Map;

/**
 * A series, and what is known of the work behind it.
 *
 * @param metadata such as its labels and its image
 * @param related series whose moves may foretell this one's, such as the same container's CPU for
 *     its memory. {@code auto} reads the first.
 */
public record Load(Series values, Map<String, String> metadata, List<Series> related) {
  public Load {
    metadata = Map.copyOf(metadata);
    related = List.copyOf(related);
  }

  public Load(Series values, Map<String, String> metadata) {
    this(values, metadata, List.of());
  }

  public static Load of(Series values) {
    return new Load(values, Map.of());
  }

  /** The load as it was known just before the time. */
  public Load before(long epochSecond) {
    return new Load(
        values.before(epochSecond),
        metadata,
        related.stream().map(other -> other.before(epochSecond)).toList());
  }

  /** The load as it was known when the sample at this index had just come in. */
  public Load upTo(int index) {
    return before(values.time(index) + 1);
  }
}
