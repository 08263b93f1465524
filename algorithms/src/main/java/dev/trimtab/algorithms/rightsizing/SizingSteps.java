package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.algorithms.plan.Steps;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Makes the actions of one plan, whole or cut down by the limits. */
final class SizingSteps implements Steps<Resources> {
  private final Map<String, Sized> workloads = new HashMap<>();
  private final Prices prices;

  SizingSteps(Prices prices) {
    this.prices = prices;
  }

  /** The action that goes all the way to the workload's target. */
  Action<Resources> whole(Sized sized) {
    workloads.put(sized.history().name(), sized);
    return action(sized, sized.recommendation().target());
  }

  @Override
  public Action<Resources> capped(Action<Resources> action, LimitPolicy policy) {
    Sized sized = sizedOf(action);
    Resources after =
        Resource.each(
            resource ->
                step(
                    resource,
                    action.change(),
                    sized.recommendation().get(resource).floor(),
                    policy));
    return after.equals(action.change().after()) ? action : action(sized, after);
  }

  /** Growth that only rides along with a shrink is no reason to cut a cool-down short. */
  @Override
  public Optional<Action<Resources>> growthOf(Action<Resources> action) {
    Sized sized = sizedOf(action);
    return sized.isShort() ? Optional.of(action(sized, larger(action.change()))) : Optional.empty();
  }

  /** A first request has nothing to be a step from, and growth never stops under the floor. */
  private static long step(
      Resource resource, Change<Resources> change, long floor, LimitPolicy policy) {
    long before = resource.of(change.before());
    long after = resource.of(change.after());
    if (before == 0) {
      return after;
    }
    long lowest = Math.min(before, resource.roundedUp(before * (1 - policy.maxShrink())));
    long highest = Math.max(before, resource.roundedDown(before * (1 + policy.maxGrowth())));
    return Math.min(Math.max(after, lowest), Math.max(highest, floor));
  }

  private Action<Resources> action(Sized sized, Resources after) {
    Change<Resources> change = sized.changeTo(after);
    return new Action<>(
        change,
        Wording.explain(change, sized.recommendation()),
        Savings.of(change, sized.history().replicas(), prices, Saving.Basis.MODELLED),
        !larger(change).equals(change.before()),
        Sequencing.IN_PLACE);
  }

  private static Resources larger(Change<Resources> change) {
    return Resource.each(
        resource -> Math.max(resource.of(change.before()), resource.of(change.after())));
  }

  private Sized sizedOf(Action<Resources> action) {
    return Objects.requireNonNull(workloads.get(action.target()));
  }
}
