package dev.trimtab.algorithms.power.relief;

import dev.trimtab.algorithms.power.model.Vm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Takes VMs off one host, for as long as a move removes more risk than it costs. */
final class Shedding {
  /** The risk that a small VM's move must remove, as a share of the range: 1.4 W of 566 W. */
  private static final double PRICE = 0.0025;

  /** Memory is what a migration copies. A VM with this much costs twice as much to move. */
  private static final double DOUBLING_BYTES = 32.0 * (1L << 30);

  /** A watt over the limit now counts as so many expected ones. */
  private static final double URGENCY = 4;

  /** A VM, and what its leaving is worth before its target is known. */
  private record Candidate(Guest guest, double worth) {}

  private record Choice(Guest guest, Prospect target, double gain) {}

  private final Draft draft;
  private final Prospect source;
  private final List<Guest> guests;

  Shedding(Draft draft, Prospect source) {
    this.draft = draft;
    this.source = source;
    this.guests = new ArrayList<>(draft.guestsOf(source));
  }

  static boolean isWorthALook(Prospect host) {
    return host.risk() > leastPrice(host);
  }

  /** Half once it has begun, so that a host is not left just short of needing the next plan. */
  private static double leastPrice(Prospect host) {
    return PRICE * host.range() / (host.isRelieved() ? 2 : 1);
  }

  void moveWhile(Predicate<Prospect> needsIt) {
    while (draft.movesLeft() > 0 && needsIt.test(source)) {
      Optional<Choice> best = best();
      if (best.isEmpty()) {
        return;
      }
      Guest guest = best.get().guest();
      Prospect target = best.get().target();
      guests.remove(guest);
      draft.move(guest, source, target, Reasons.shedding(guest, source, target));
    }
  }

  private Optional<Choice> best() {
    List<Candidate> candidates =
        guests.stream()
            .map(guest -> new Candidate(guest, worth(guest)))
            .sorted(Comparator.comparingDouble(candidate -> -candidate.worth()))
            .toList();
    Choice best = null;
    for (Candidate candidate : candidates) {
      if (candidate.worth() <= (best == null ? 0 : best.gain())) {
        break;
      }
      Guest guest = candidate.guest();
      for (Draft.Landing landing : draft.landings(guest)) {
        double gain =
            candidate.worth()
                - landing.addedRisk()
                - (goesAgainstItsGroup(guest.vm(), landing.host()) ? price(guest) : 0);
        if (gain > (best == null ? 0 : best.gain())) {
          best = new Choice(guest, landing.host(), gain);
        }
      }
    }
    return Optional.ofNullable(best);
  }

  private double worth(Guest guest) {
    double cooled = Math.min(source.wattsOf(guest.coresNow()), Math.max(0, source.excess()));
    return source.risk() - source.riskWithout(guest) + URGENCY * cooled - price(guest);
  }

  private double price(Guest guest) {
    return leastPrice(source) * (1 + guest.vm().size().memoryBytes() / DOUBLING_BYTES);
  }

  /** Only a soft group can be gone against, at the price of a second move. */
  private boolean goesAgainstItsGroup(Vm vm, Prospect target) {
    int company =
        draft.room().membersOn(vm.needs(), target.host())
            - (draft.room().membersOn(vm.needs(), source.host()) - 1);
    return vm.needs()
        .group()
        .filter(
            group ->
                switch (group.policy()) {
                  case SOFT_AFFINITY -> company < 0;
                  case SOFT_ANTI_AFFINITY -> company > 0;
                  case AFFINITY, ANTI_AFFINITY -> false;
                })
        .isPresent();
  }
}
