package dev.trimtab.algorithms.plan;

import static java.util.stream.Collectors.groupingBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Bounds a proposal's size, each step's size, and how soon a target changes again. */
public final class Limits {
  private final LimitPolicy policy;
  private final Map<String, List<Hold>> holds;

  public Limits(LimitPolicy policy, Instant now, Collection<Hold> holds) {
    this.policy = policy;
    this.holds =
        holds.stream().filter(hold -> hold.until().isAfter(now)).collect(groupingBy(Hold::target));
  }

  public int maxActions() {
    return policy.maxActions();
  }

  /** Those in force, for a planner whose actions depend on each other and so must plan around. */
  public List<Hold> holds() {
    return holds.values().stream().flatMap(List::stream).toList();
  }

  /** What is held back joins the skipped targets, with the limit that held it. */
  public <A> Proposal<A> apply(Proposal<A> wanted, Steps<A> steps) {
    List<Action<A>> kept = new ArrayList<>();
    Set<String> keptTargets = new HashSet<>();
    List<Skip> skipped = new ArrayList<>(wanted.skipped());
    for (Action<A> action : wanted.actions()) {
      List<Hold> own = holds.getOrDefault(action.target(), List.of());
      Optional<Action<A>> part = own.isEmpty() ? Optional.of(action) : steps.growthOf(action);
      Optional<Hold> hold =
          own.stream()
              .filter(one -> part.isEmpty() || one.includesGrowth())
              .max(Comparator.comparing(Hold::until));
      Optional<Action<A>> step =
          part.filter(any -> hold.isEmpty()).map(allowed -> steps.capped(allowed, policy));
      if (step.isEmpty()) {
        skipped.add(heldBack(action, hold.orElseThrow().inWords()));
      } else if (step.get().change().before().equals(step.get().change().after())) {
        skipped.add(heldBack(action, "The largest step allowed would change nothing"));
      } else if (!keptTargets.containsAll(action.sequencing().prerequisites())) {
        skipped.add(heldBack(action, "It depends on an action that is not in the plan"));
      } else if (kept.size() == policy.maxActions()) {
        skipped.add(heldBack(action, "The plan is full at " + policy.maxActions() + " actions"));
      } else {
        kept.add(step.get());
        keptTargets.add(action.target());
      }
    }
    return new Proposal<>(kept, skipped, wanted.presenter());
  }

  private static Skip heldBack(Action<?> action, String cause) {
    return new Skip(action.target(), cause + ". Held back: " + action.why());
  }
}
