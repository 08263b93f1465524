package dev.trimtab.connectors.store;

import dev.trimtab.algorithms.plan.Evidence;
import dev.trimtab.algorithms.plan.Saving;
import java.util.List;
import java.util.Optional;

/** An action as the approver saw it. It never changes. */
public record PlannedAction(
    int number,
    int wave,
    List<Integer> prerequisites,
    String target,
    String beforeJson,
    String afterJson,
    String beforeText,
    String afterText,
    String why,
    boolean grows,
    Optional<String> disrupts,
    List<Saving> promised,
    Evidence evidence) {}
