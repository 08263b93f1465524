package dev.trimtab.algorithms.power.trace;

import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.power.planning.Berth;
import java.time.Instant;
import java.util.List;

/** A VM runs on another host from this time on. */
public record Migration(Instant time, String vm, String from, String to, String why) {
  /** The proposal's actions on VMs. A drain also has one on its host. */
  static List<Migration> in(Proposal<Berth> proposal, Instant time) {
    return proposal.actions().stream()
        .filter(action -> action.change().after().vmId().isPresent())
        .map(
            action ->
                new Migration(
                    time,
                    action.target(),
                    action.change().before().host(),
                    action.change().after().host(),
                    action.why()))
        .toList();
  }
}
