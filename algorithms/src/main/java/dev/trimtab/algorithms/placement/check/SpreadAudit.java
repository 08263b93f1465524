package dev.trimtab.algorithms.placement.check;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.cursors.IntIntCursor;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.List;

/**
 * See {@link Rule.Spread}. In a wave, a domain that a group may leave still counts only if one who
 * leaves it is bound for a new domain of its own, since it is then in one or the other.
 */
final class SpreadAudit implements Audit {
  private final Roster roster;
  private final Rule.Spread rule;
  private final Headcount headcount;

  /** By group: the domains that it covers, and one for each container that waits. */
  private final int[] reach;

  SpreadAudit(Roster roster, Rule.Spread rule) {
    this.roster = roster;
    this.rule = rule;
    headcount = new Headcount(roster, rule.topology(), service -> rule.groupOf()[service]);
    reach = headcount.covered(rule.least().length);
    int[] host = roster.cluster().containers().host();
    for (int container = 0; container < host.length; container++) {
      if (host[container] == NOWHERE && group(container) >= 0) {
        reach[group(container)]++;
      }
    }
  }

  @Override
  public boolean concerns(int service) {
    return rule.groupOf()[service] >= 0;
  }

  @Override
  public void inspect(Step step, List<Finding> findings) {
    IntIntHashMap change = worstChange(step);
    for (Move move : step.moves()) {
      int group = group(move.container());
      if (change.get(group) < 0 && reach[group] + change.get(group) < rule.least()[group]) {
        int left = reach[group] + change.get(group);
        findings.add(new Finding("spread", move.container(), () -> words(move, left)));
      }
    }
  }

  @Override
  public void advance(Step step) {
    for (IntIntCursor change : worstChange(new Step(step.moves(), false))) {
      reach[change.key] += change.value;
    }
    headcount.advance(step);
  }

  /** In the reach of each group. */
  private IntIntHashMap worstChange(Step step) {
    Headcount.Extremes during = headcount.during(step);
    IntIntHashMap change = new IntIntHashMap();
    LongHashSet lost = new LongHashSet();
    LongHashSet replaced = new LongHashSet();
    LongHashSet won = new LongHashSet();
    for (Move move : step.moves()) {
      int group = group(move.container());
      if (group < 0) {
        continue;
      }
      int from = headcount.domain(move.from());
      int to = headcount.domain(move.to());
      long source = Headcount.key(group, from);
      boolean empties = from != Topology.NONE && during.least(group, from) == 0;
      if (move.from() == NOWHERE || (empties && lost.add(source))) {
        change.addTo(group, -1);
      }
      boolean isNew = to != Topology.NONE && headcount.now(group, to) == 0;
      boolean counts = !step.gradual() || (empties && !replaced.contains(source));
      if (isNew && counts && won.add(Headcount.key(group, to))) {
        replaced.add(source);
        change.addTo(group, 1);
      }
    }
    return change;
  }

  private int group(int container) {
    return rule.groupOf()[roster.service(container)];
  }

  private String words(Move move, int left) {
    return "%s and its group could cover %s, where the least is %s"
        .formatted(
            roster.serviceName(roster.service(move.container())),
            Roster.counted(left, rule.topology().name()),
            rule.least()[group(move.container())]);
  }
}
