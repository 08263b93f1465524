package dev.trimtab.delegates.loop.approval;

import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import java.util.List;
import java.util.Optional;

/** What all answers share: who may give one, and how it is spelt. */
final class Answers {
  static final String DECISION = "decision";
  static final String COMMENT = "comment";

  private static final String APPROVE = "approve";

  private Answers() {}

  static void admit(Caller approver, Optional<String> group, String requester) {
    if (group.filter(approver.groups()::contains).isEmpty()) {
      throw Refusal.forbidden(
          "Only members of the group '%s' can answer this.".formatted(group.orElse("")));
    }
    if (approver.name().equals(requester)) {
      throw Refusal.forbidden("You asked for this, so someone else must answer it.");
    }
  }

  static boolean approves(Options answer) {
    return answer
        .choice(DECISION, List.of(APPROVE, "reject"))
        .orElseThrow(() -> Refusal.invalid("Set the variable 'decision' to approve or reject."))
        .equals(APPROVE);
  }
}
