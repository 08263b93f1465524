package dev.trimtab.algorithms.placement.check;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Rule;
import java.util.List;

/** Who may move at all, and onto which hosts. */
record AccessAudit(Roster roster, List<Rule.Eligibility> rules) implements Audit {
  AccessAudit(Roster roster) {
    this(
        roster,
        roster.cluster().rules().stream()
            .filter(Rule.Eligibility.class::isInstance)
            .map(Rule.Eligibility.class::cast)
            .toList());
  }

  @Override
  public void inspect(Step step, List<Finding> findings) {
    Cluster cluster = roster.cluster();
    for (Move move : step.moves()) {
      int container = move.container();
      String name = cluster.containers().names().get(container);
      if (cluster.containers().pinned().get(container)) {
        findings.add(new Finding("pinned", container, () -> name + " may not move"));
      }
      if (cluster.hosts().closed().get(move.to())) {
        findings.add(
            new Finding("closed", container, () -> roster.hostName(move.to()) + " is closed"));
      }
      for (Rule.Eligibility rule : rules) {
        for (Rule.Filter filter : rule.byService().get(roster.service(container))) {
          if (!filter.allowed().get(move.to())) {
            findings.add(
                new Finding(
                    "eligibility",
                    container,
                    () ->
                        "%s is kept off %s by %s"
                            .formatted(name, roster.hostName(move.to()), filter.name())));
          }
        }
      }
    }
  }
}
