package dev.trimtab.algorithms.placement.check;

import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** See {@link Rule.Interference}. */
final class InterferenceAudit implements Audit {
  private final Roster roster;
  private final Topology topology;
  private final Map<Integer, List<Rule.Limit>> limitsOn = new HashMap<>();
  private final Headcount headcount;

  InterferenceAudit(Roster roster, Rule.Interference rule) {
    this.roster = roster;
    topology = rule.topology();
    for (Rule.Limit limit : rule.limits()) {
      limitsOn.computeIfAbsent(limit.service(), service -> new ArrayList<>()).add(limit);
      if (limit.other() != limit.service()) {
        limitsOn.computeIfAbsent(limit.other(), service -> new ArrayList<>()).add(limit);
      }
    }
    headcount = new Headcount(roster, topology, service -> concerns(service) ? service : -1);
  }

  @Override
  public boolean concerns(int service) {
    return limitsOn.containsKey(service);
  }

  @Override
  public void inspect(Step step, List<Finding> findings) {
    Headcount.Extremes during = headcount.during(step);
    for (Move move : step.moves()) {
      int service = roster.service(move.container());
      int domain = headcount.domain(move.to());
      if (!during.grows(service, domain)) {
        continue;
      }
      for (Rule.Limit limit : limitsOn.getOrDefault(service, List.of())) {
        int others = during.most(limit.other(), domain);
        if (others > allowed(limit) && during.most(limit.service(), domain) > 0) {
          findings.add(
              new Finding("interference", move.container(), () -> words(limit, domain, others)));
        }
      }
    }
  }

  @Override
  public void advance(Step step) {
    headcount.advance(step);
  }

  private static long allowed(Rule.Limit limit) {
    return limit.most() + (limit.service() == limit.other() ? 1L : 0L);
  }

  private String words(Rule.Limit limit, int domain, int others) {
    return "%s would run %s of %s%s, where the most is %s"
        .formatted(
            Roster.domainName(topology, domain),
            Roster.counted(others, "replica"),
            roster.serviceName(limit.other()),
            limit.service() == limit.other()
                ? ""
                : " beside " + roster.serviceName(limit.service()),
            allowed(limit));
  }
}
