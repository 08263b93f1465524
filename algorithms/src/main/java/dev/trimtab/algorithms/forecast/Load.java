package dev.trimtab.algorithms.forecast;

import dev.trimtab.algorithms.series.Series;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A series, and what is known of the work behind it.
 *
 * @param metadata such as its labels and its image
 * @param related series whose moves may foretell this one's, such as the same container's CPU for
 *     its memory. {@code auto} reads the first.
 * @param running the work that was in hand at each sample, if the series is a worker's
 */
public record Load(
    Series values, Map<String, String> metadata, List<Series> related, WorkLog running) {
  public Load {
    metadata = Map.copyOf(metadata);
    related = List.copyOf(related);
  }

  public Load(Series values, Map<String, String> metadata, List<Series> related) {
    this(values, metadata, related, WorkLog.EMPTY);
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
        related.stream().map(other -> other.before(epochSecond)).toList(),
        running);
  }

  /** The load as it was known when the sample at this index had just come in. */
  public Load upTo(int index) {
    return before(values.time(index) + 1);
  }

  /** The metadata, with the tags of the work that was in hand at the sample. */
  public Map<String, String> metadataAt(int index) {
    long time = values.time(index);
    return running.kindsIn(time - 1, time).stream().findFirst().map(this::with).orElse(metadata);
  }

  /** The load as it is about to take up work with these tags. */
  public Load facing(Map<String, String> tags) {
    return new Load(values, with(tags), related, running);
  }

  private Map<String, String> with(Map<String, String> tags) {
    Map<String, String> all = new HashMap<>(metadata);
    all.putAll(tags);
    return all;
  }
}
