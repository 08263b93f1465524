package dev.trimtab.connectors.store;

/** An action of a revert that has taken back the change to its target, or is still to do so. */
public record Reversal(String target, ActionState state, String planId, PlanState planState) {
  public boolean isDone() {
    return state.isInPlace();
  }

  /** What this means for the action that it takes back. */
  public String inWords() {
    return (isDone() ? "It was reverted by plan " : "Its revert waits in plan ") + planId + ".";
  }
}
