package dev.trimtab.algorithms.placement.check;

import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** See {@link Rule.CoLocation}. */
final class CoLocationAudit implements Audit {
  private final Roster roster;
  private final Topology topology;
  private final Map<Integer, List<Rule.Need>> needsOf = new HashMap<>();
  private final Map<Integer, List<Rule.Need>> metBy = new HashMap<>();
  private final Headcount headcount;

  CoLocationAudit(Roster roster, Rule.CoLocation rule) {
    this.roster = roster;
    topology = rule.topology();
    for (Rule.Need need : rule.needs()) {
      if (Arrays.stream(need.anyOf()).noneMatch(other -> other == need.service())) {
        needsOf.computeIfAbsent(need.service(), service -> new ArrayList<>()).add(need);
        for (int other : need.anyOf()) {
          metBy.computeIfAbsent(other, service -> new ArrayList<>()).add(need);
        }
      }
    }
    headcount = new Headcount(roster, topology, service -> concerns(service) ? service : -1);
  }

  @Override
  public boolean concerns(int service) {
    return needsOf.containsKey(service) || metBy.containsKey(service);
  }

  @Override
  public void inspect(Step step, List<Finding> findings) {
    Headcount.Extremes during = headcount.during(step);
    for (Move move : step.moves()) {
      int service = roster.service(move.container());
      int to = headcount.domain(move.to());
      for (Rule.Need need : needsOf.getOrDefault(service, List.of())) {
        if (during.grows(service, to) && isUnmet(need, to, during)) {
          findings.add(unmet(move, need, to));
        }
      }
      int from = headcount.domain(move.from());
      for (Rule.Need need : metBy.getOrDefault(service, List.of())) {
        if (during.most(need.service(), from) > 0 && isUnmet(need, from, during)) {
          findings.add(unmet(move, need, from));
        }
      }
    }
  }

  @Override
  public void advance(Step step) {
    headcount.advance(step);
  }

  private static boolean isUnmet(Rule.Need need, int domain, Headcount.Extremes during) {
    return Arrays.stream(need.anyOf()).allMatch(other -> during.least(other, domain) == 0);
  }

  private Finding unmet(Move move, Rule.Need need, int domain) {
    return new Finding(
        "co-location",
        move.container(),
        () ->
            "%s would run %s without %s"
                .formatted(
                    Roster.domainName(topology, domain),
                    roster.serviceName(need.service()),
                    need.anyOf().length == 0
                        ? "what it needs beside it"
                        : Arrays.stream(need.anyOf())
                            .mapToObj(roster::serviceName)
                            .collect(Collectors.joining(" or "))));
  }
}
