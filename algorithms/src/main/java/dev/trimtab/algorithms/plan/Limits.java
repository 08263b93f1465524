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
  private static final Comparator<Hold> STRICTNESS =
      Comparator.comparing(Hold::includesGrowth).thenComparing(Hold::until);

  private final LimitPolicy policy;
  private final Map<String, List<Hold>> holds;

  public Limits(LimitPolicy policy, Instant now, Collection<Hold> holds) {
    this.policy = policy;
    this.holds =
        holds.stream().filter(hold -> hold.until().isAfter(now)).collect(groupingBy(Hold::target));
  }

  /** What is held back joins the skipped targets, with the limit that held it. */
  public <A> Proposal<A> apply(Proposal<A> wanted, Steps<A> steps) {
    List<Action<A>> kept = new ArrayList<>();
    Set<String> keptTargets = new HashSet<>();
    List<Skip> skipped = new ArrayList<>(wanted.skipped());
    for (Action<A> action : wanted.actions()) {
      Optional<Hold> hold = holds.getOrDefault(action.target(), List.of()).stream().max(STRICTNESS);
      Optional<Action<A>> allowed =
          hold.isEmpty()
              ? Optional.of(action)
              : hold.filter(h -> !h.includesGrowth()).flatMap(h -> steps.growthOf(action));
      Optional<Action<A>> step = allowed.map(part -> steps.capped(part, policy));
      if (step.isEmpty()) {
        Hold held = hold.orElseThrow();
        skipped.add(heldBack(action, held.cause() + ", until " + held.until()));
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
    return new Proposal<>(kept, skipped);
  }

  private static Skip heldBack(Action<?> action, String cause) {
    return new Skip(action.target(), cause + ". Held back: " + action.why());
  }
}
