package dev.trimtab.algorithms.placement.check;

import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Resource;
import dev.trimtab.algorithms.placement.model.Rule;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Capacity, with what moving containers keep on their old hosts. */
final class CapacityAudit implements Audit {
  private final Roster roster;
  private final long[][] demand;
  private final long[][] used;
  private final BitSet kept = new BitSet();

  CapacityAudit(Roster roster) {
    this.roster = roster;
    demand = roster.cluster().containers().demand();
    used = Costs.used(roster.cluster(), roster.cluster().containers().host());
    for (Rule rule : roster.cluster().rules()) {
      if (rule instanceof Rule.Transient lingering) {
        kept.or(lingering.resources());
      }
    }
  }

  @Override
  public void inspect(Step step, List<Finding> findings) {
    int resources = roster.cluster().resources().size();
    Map<Integer, long[]> growth = new HashMap<>();
    for (Move move : step.moves()) {
      long[] target = growth.computeIfAbsent(move.to(), host -> new long[resources]);
      long[] source = growth.computeIfAbsent(move.from(), host -> new long[resources]);
      for (int r = 0; r < resources; r++) {
        target[r] += demand[move.container()][r];
        source[r] -= step.gradual() || kept.get(r) ? 0 : demand[move.container()][r];
      }
    }
    for (Move move : step.moves()) {
      long[] more = Objects.requireNonNull(growth.get(move.to()));
      long[] capacity = roster.cluster().hosts().capacity()[move.to()];
      for (int r = 0; r < resources; r++) {
        long total = used[move.to()][r] + more[r];
        if (more[r] > 0 && total > capacity[r] && demand[move.container()][r] > 0) {
          findings.add(overfilled(move, r, total));
        }
      }
    }
  }

  @Override
  public void advance(Step step) {
    for (Move move : step.moves()) {
      for (int r = 0; r < demand[move.container()].length; r++) {
        used[move.from()][r] -= demand[move.container()][r];
        used[move.to()][r] += demand[move.container()][r];
      }
    }
  }

  private Finding overfilled(Move move, int resource, long total) {
    return new Finding("capacity", move.container(), () -> words(move.to(), resource, total));
  }

  private String words(int host, int resource, long total) {
    Resource kind = roster.cluster().resources().get(resource);
    var amounts = Shortfall.of(kind, total, roster.cluster().hosts().capacity()[host][resource]);
    return "%s would need %s of %s, and has %s"
        .formatted(roster.hostName(host), amounts.needed(), kind.name(), amounts.there());
  }
}
