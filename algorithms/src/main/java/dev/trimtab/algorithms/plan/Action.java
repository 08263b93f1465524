package dev.trimtab.algorithms.plan;

import java.util.List;

/**
 * A proposed change with its reason. A proposal has at most one for each target.
 *
 * @param why one sentence for the approver
 * @param grows whether the target gets more of anything; growth does not wait for a cool-down
 */
public record Action<A>(
    Change<A> change,
    String why,
    List<Saving> savings,
    boolean grows,
    Sequencing sequencing,
    Evidence evidence) {
  public Action {
    savings = List.copyOf(savings);
  }

  public Action(
      Change<A> change, String why, List<Saving> savings, boolean grows, Sequencing sequencing) {
    this(change, why, savings, grows, sequencing, Evidence.NONE);
  }

  public Action<A> with(Evidence other) {
    return new Action<>(change, why, savings, grows, sequencing, other);
  }

  public String target() {
    return change.target();
  }
}
