package dev.trimtab.algorithms.scheduling;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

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
    List<Requirement> all = new ArrayList<>(requirements);
    new TreeMap<>(labels)
        .forEach((key, value) -> all.add(new Requirement(key, operator, List.of(value))));
    return new Selector(all.stream().distinct().toList());
  }
}
