package dev.trimtab.algorithms.placement.check;

import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.List;

/** See {@link Rule.Conflict}. */
final class ConflictAudit implements Audit {
  private final Roster roster;
  private final int[] most;
  private final Headcount headcount;

  ConflictAudit(Roster roster, Rule.Conflict rule) {
    this.roster = roster;
    most = rule.most();
    headcount = new Headcount(roster, Topology.of(roster.cluster().hosts()), service -> service);
  }

  @Override
  public void inspect(Step step, List<Finding> findings) {
    Headcount.Extremes during = headcount.during(step);
    for (Move move : step.moves()) {
      int service = roster.service(move.container());
      int replicas = during.most(service, move.to());
      if (replicas > most[service] && during.grows(service, move.to())) {
        findings.add(
            new Finding(
                "conflict",
                move.container(),
                () ->
                    "%s would run %s of %s, where the most is %s"
                        .formatted(
                            roster.hostName(move.to()),
                            Roster.counted(replicas, "replica"),
                            roster.serviceName(service),
                            most[service])));
      }
    }
  }

  @Override
  public void advance(Step step) {
    headcount.advance(step);
  }
}
