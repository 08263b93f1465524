package dev.trimtab.cli;

import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.rightsizing.RequestChange;
import java.util.List;
import java.util.Optional;

/**
 * What a command tells people, in the terminal and in the report alike.
 *
 * @param comparison a replay's figures beside those of its baselines
 * @param requests what the charts draw over the usage
 */
record Findings(
    String title,
    List<String> summary,
    Optional<Grid> comparison,
    Grid series,
    List<Skip> skipped,
    List<Findings.Requests> requests) {
  /** One line on each series' charts, such as "Advised". */
  record Requests(String label, List<RequestChange> changes) {}
}
