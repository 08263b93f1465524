package dev.trimtab.algorithms.scheduling;

import dev.trimtab.algorithms.scheduling.Node.Taint;
import java.util.List;
import java.util.Map;

/**
 * Which nodes a pod may run on. Room, volumes and other pods have no say here.
 *
 * @param affinity the terms of its required node affinity, of which one must hold; empty for none
 */
public record Placement(
    Map<String, String> nodeSelector, List<Term> affinity, List<Toleration> tolerations) {
  /** Any node without a taint. */
  public static final Placement USUAL = new Placement(Map.of(), List.of(), List.of());

  public Placement {
    nodeSelector = Map.copyOf(nodeSelector);
    affinity = List.copyOf(affinity);
    tolerations = List.copyOf(tolerations);
  }

  /** All its requirements must hold. One without any matches no node. */
  public record Term(List<Requirement> onLabels, List<Requirement> onFields) {
    public boolean matches(Node node) {
      return !(onLabels.isEmpty() && onFields.isEmpty())
          && onLabels.stream().allMatch(one -> one.holdsFor(node.labels()))
          && onFields.stream().allMatch(one -> one.holdsFor(Map.of("metadata.name", node.name())));
    }
  }

  /** An empty key or effect stands for any. */
  public record Toleration(String key, boolean anyValue, String value, String effect) {
    boolean covers(Taint taint) {
      return (key.isEmpty() || key.equals(taint.key()))
          && (anyValue || value.equals(taint.value()))
          && (effect.isEmpty() || effect.equals(taint.effect()));
    }
  }

  public boolean allows(Node node) {
    return node.labels().entrySet().containsAll(nodeSelector.entrySet())
        && (affinity.isEmpty() || affinity.stream().anyMatch(term -> term.matches(node)))
        && node.taints().stream().filter(Taint::repels).allMatch(this::tolerates);
  }

  public boolean tolerates(Taint taint) {
    return tolerations.stream().anyMatch(toleration -> toleration.covers(taint));
  }
}
