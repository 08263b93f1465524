package dev.trimtab.delegates.loop.execution;

import static java.util.stream.Collectors.joining;

import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.loop.Loop;
import java.util.List;
import java.util.Optional;

/** The failed actions of a plan that an operator has to see. */
public record Failures(Loop loop, Plan plan) {
  /** The engine keeps 666 characters of a failure, and the advice at its end must stay. */
  private static final int LONGEST_LIST = 500;

  /** Empty unless its kind raises failures, and it has some. */
  public Optional<String> toRaise() {
    if (!loop.kind(plan.kind()).raisesFailures()) {
      return Optional.empty();
    }
    return listed(
        leavingNothing(),
        "failed",
        "The plan has ended. Find out why, then retry this step to clear the incident.");
  }

  /** What got worse, or could not be undone, is dealt with while the plan runs. */
  List<JournalEntry> leavingNothing() {
    return loop.store().journal().of(plan.id()).stream()
        .filter(entry -> entry.state() == ActionState.FAILED)
        .filter(entry -> entry.failedAt().isPresent() && !entry.mayBeInPlace())
        .toList();
  }

  /** An incident's words for these actions, if there are any. */
  static Optional<String> listed(List<JournalEntry> entries, String fate, String advice) {
    String all =
        entries.stream()
            .map(e -> "Action %d (%s): %s".formatted(e.number(), e.target(), e.reason().orElse("")))
            .collect(joining(" "));
    String shown =
        all.length() <= LONGEST_LIST
            ? all
            : "%s... The tab Plan has the rest (%d %s)."
                .formatted(all.substring(0, LONGEST_LIST), entries.size(), fate);
    return entries.isEmpty() ? Optional.empty() : Optional.of(shown + " " + advice);
  }
}
