package dev.trimtab.algorithms.scheduling;

import java.util.List;
import java.util.Map;

/** What decides whether a pod may run on a node, whatever room is left there. */
public record Node(String name, Map<String, String> labels, List<Taint> taints) {
  public Node {
    labels = Map.copyOf(labels);
    taints = List.copyOf(taints);
  }

  /** Keeps off the pods that do not tolerate it, unless its effect is a mere preference. */
  public record Taint(String key, String value, String effect) {
    public boolean repels() {
      return !effect.equals("PreferNoSchedule");
    }
  }
}
