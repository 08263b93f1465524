package dev.trimtab.algorithms.plan;

import static dev.trimtab.algorithms.plan.Settings.require;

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
  public static final LimitPolicy DEFAULT = new LimitPolicy(200, 0.75, 3, Duration.ofHours(3));

  /** For replaying another tool, which brings its own pace. */
  public static final LimitPolicy NONE =
      new LimitPolicy(Integer.MAX_VALUE, 1, Double.POSITIVE_INFINITY, Duration.ZERO);

  public LimitPolicy {
    require(maxActions >= 1, "max-actions must be at least 1, got " + maxActions);
    require(
        maxShrink > 0 && maxShrink <= 1,
        "max-shrink must be above 0 and at most 1, got " + maxShrink);
    require(maxGrowth > 0, "max-growth must be above 0, got " + maxGrowth);
    require(!coolDown.isNegative(), "cool-down must not be negative, got " + coolDown);
  }

  public LimitPolicy withCoolDown(Duration other) {
    return new LimitPolicy(maxActions, maxShrink, maxGrowth, other);
  }
}
