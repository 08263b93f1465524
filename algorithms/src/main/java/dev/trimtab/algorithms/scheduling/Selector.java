package dev.trimtab.algorithms.scheduling;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A label selector. All its requirements must hold. */
public record Selector(List<Requirement> requirements) {
  public static final Selector EVERYTHING = new Selector(List.of());
  public static final Selector NOTHING =
      new Selector(List.of(new Requirement("", "In", List.of())));

  public Selector {
    requirements = List.copyOf(requirements);
  }

  public boolean matches(Map<String, String> labels) {
    return requirements.stream().allMatch(requirement -> requirement.holdsFor(labels));
  }

  /** With one more requirement for each of these labels. */
  public Selector and(String operator, Map<String, String> labels) {
    return and(
        new Selector(
            new TreeMap<>(labels)
                .entrySet().stream()
                    .map(one -> new Requirement(one.getKey(), operator, List.of(one.getValue())))
                    .toList()));
  }

  public Selector and(Selector other) {
    return new Selector(
        Stream.concat(requirements.stream(), other.requirements.stream()).distinct().toList());
  }
}
