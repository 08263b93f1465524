package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.pods.Survey;
import java.util.List;

/** What a survey could not read, as one skip that every approver sees. */
final class Warnings {
  private static final String TARGET = "(unchecked)";

  private Warnings() {}

  static List<Skip> of(Survey survey) {
    return survey.warnings().isEmpty()
        ? List.of()
        : List.of(new Skip(TARGET, String.join(" ", survey.warnings())));
  }

  static boolean isOne(Skip skip) {
    return skip.target().equals(TARGET);
  }
}
