package dev.trimtab.algorithms.placement.check;

import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.Arrays;
import java.util.List;

/** See {@link Rule.Skew}. A domain that is too far above the emptiest may get no further. */
final class SkewAudit implements Audit {
  private final Roster roster;
  private final Rule.Skew rule;
  private final int[] count;

  SkewAudit(Roster roster, Rule.Skew rule) {
    this.roster = roster;
    this.rule = rule;
    count = new int[rule.topology().domains()];
    int[] host = roster.cluster().containers().host();
    rule.counted().stream()
        .flatMap(service -> Arrays.stream(roster.members(service)))
        .forEach(container -> add(count, host[container], 1));
  }

  @Override
  public boolean concerns(int service) {
    return rule.counted().get(service);
  }

  @Override
  public void inspect(Step step, List<Finding> findings) {
    List<Move> moves = counted(step);
    if (moves.isEmpty()) {
      return;
    }
    int[] most = count.clone();
    int[] least = count.clone();
    for (Move move : moves) {
      add(most, move.to(), 1);
      add(most, move.from(), step.gradual() ? 0 : -1);
      add(least, move.from(), -1);
      add(least, move.to(), !step.gradual() || domain(move.from()) == domain(move.to()) ? 1 : 0);
    }
    int floorBefore = Arrays.stream(count).min().orElse(0);
    int floor = Arrays.stream(least).min().orElse(0);
    for (int domain = 0; domain < count.length; domain++) {
      if (most[domain] - floor > Math.max(rule.most(), count[domain] - floorBefore)) {
        findings.add(skewed(moves, domain, most[domain] - floor));
      }
    }
  }

  @Override
  public void advance(Step step) {
    for (Move move : counted(step)) {
      add(count, move.from(), -1);
      add(count, move.to(), 1);
    }
  }

  private Finding skewed(List<Move> moves, int domain, int lead) {
    int container =
        moves.stream()
            .filter(move -> domain(move.to()) == domain)
            .findFirst()
            .orElse(moves.get(0))
            .container();
    return new Finding(
        "skew",
        container,
        () ->
            "the spread of %s would put %s ahead of the emptiest %s by %s, where the most is %s"
                .formatted(
                    roster.serviceName(roster.service(container)),
                    Roster.domainName(rule.topology(), domain),
                    rule.topology().name(),
                    lead,
                    rule.most()));
  }

  private List<Move> counted(Step step) {
    return step.moves().stream()
        .filter(move -> concerns(roster.service(move.container())))
        .toList();
  }

  private int domain(int host) {
    return Roster.domain(rule.topology(), host);
  }

  private void add(int[] counts, int host, int change) {
    if (domain(host) != Topology.NONE) {
      counts[domain(host)] += change;
    }
  }
}
