package dev.trimtab.algorithms.forecast.grouping;

import dev.trimtab.algorithms.forecast.Weights;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One key of the metadata, with one value. */
record Tag(String key, String value) {
  static final Comparator<Tag> ORDER = Comparator.comparing(Tag::key).thenComparing(Tag::value);

  /** Sorted, so that sums over them repeat exactly. */
  static List<Tag> of(Map<String, String> metadata) {
    return metadata.entrySet().stream()
        .map(entry -> new Tag(entry.getKey(), entry.getValue()))
        .sorted(ORDER)
        .toList();
  }

  static Weights weights(Collection<Tag> tags) {
    return Weights.NONE
        .with("keys", tags.stream().map(Tag::key).toList())
        .with("values", tags.stream().map(Tag::value).toList());
  }

  static List<Tag> restore(Weights weights) {
    List<String> keys = weights.text("keys");
    List<String> values = weights.text("values");
    return IntStream.range(0, keys.size())
        .mapToObj(i -> new Tag(keys.get(i), values.get(i)))
        .toList();
  }
}
