package dev.trimtab.algorithms.scheduling;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds what a selector matches, trying only what has the rarest label that it asks for. */
public final class LabelIndex {
  private final List<Map<String, String>> labels;
  private final Map<String, Map<String, List<Integer>>> holders = new HashMap<>();

  public LabelIndex(List<Map<String, String>> labels) {
    this.labels = labels;
    for (int i = 0; i < labels.size(); i++) {
      for (Map.Entry<String, String> label : labels.get(i).entrySet()) {
        holders
            .computeIfAbsent(label.getKey(), key -> new HashMap<>())
            .computeIfAbsent(label.getValue(), value -> new ArrayList<>(1))
            .add(i);
      }
    }
  }

  /** Positions in the list of labels, in rising order. */
  public IntStream matching(Selector selector) {
    return selector.requirements().stream()
        .filter(requirement -> requirement.operator().equals("In"))
        .map(this::holdersOf)
        .min(Comparator.comparingInt(lists -> lists.stream().mapToInt(List::size).sum()))
        .map(lists -> lists.stream().flatMap(Collection::stream).mapToInt(i -> i).sorted())
        .orElseGet(() -> IntStream.range(0, labels.size()))
        .filter(i -> selector.matches(labels.get(i)));
  }

  private List<List<Integer>> holdersOf(Requirement requirement) {
    Map<String, List<Integer>> byValue = holders.getOrDefault(requirement.key(), Map.of());
    return requirement.values().stream()
        .distinct()
        .map(value -> byValue.getOrDefault(value, List.of()))
        .toList();
  }
}
