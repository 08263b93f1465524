package dev.trimtab.algorithms.plan;

import java.time.Duration;

/**
 * The settings behind {@link Limits}.
 *
 * @param maxActions the most actions in one plan
 * @param maxShrink the largest step down, as a share: 0.5 lets 1000m become 500m
 * @param maxGrowth the largest step up, as a share: 3 lets 1000m become 4000m
 * @param coolDown how long after a change a target is not shrunk or moved
 */
public record LimitPolicy(int maxActions, double maxShrink, double maxGrowth, Duration coolDown) {
  public static final LimitPolicy DEFAULT = new LimitPolicy(200, 0.5, 3, Duration.ofHours(12));

  public LimitPolicy {
    require(maxActions >= 1, "max-actions must be at least 1, got " + maxActions);
    require(
        maxShrink > 0 && maxShrink <= 1,
        "max-shrink must be above 0 and at most 1, got " + maxShrink);
    require(maxGrowth > 0, "max-growth must be above 0, got " + maxGrowth);
    require(!coolDown.isNegative(), "cool-down must not be negative, got " + coolDown);
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new IllegalArgumentException(message);
    }
  }
}
