package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.delegates.loop.Bounds;
import dev.trimtab.delegates.loop.Choice;
import dev.trimtab.delegates.loop.Options;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** When pods are moved, and how many. application.yml explains each setting. */
public record PlacementPolicy(
    Method method, int maxMoves, double imbalanceThreshold, double communicationThreshold) {
  public PlacementPolicy {
    Bounds.positive("max-moves", maxMoves);
    if (!(imbalanceThreshold >= 0)) {
      throw new IllegalArgumentException(
          "imbalance-threshold must not be negative, got " + imbalanceThreshold);
    }
    if (!(communicationThreshold >= 0 && communicationThreshold <= 1)) {
      throw new IllegalArgumentException(
          "communication-threshold must be a share from 0 to 1, got " + communicationThreshold);
    }
  }

  Method methodIn(Options options) {
    return options.choice("method", List.of(Method.values())).orElse(method);
  }

  Map<String, List<Choice>> choices() {
    return Map.of("method", Choice.orDefault(method, Stream.of(Method.values())));
  }
}
