package dev.trimtab.algorithms.power.hosting;

import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Move;
import dev.trimtab.algorithms.power.moves.Moves;
import dev.trimtab.algorithms.power.moves.Relief;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Empties one host for maintenance. The VM with the fewest hosts to go to chooses first. Cool-downs
 * do not hold, since someone asked for this.
 */
public record Draining(String host, HostChoice choice) implements Relief {
  /** Why a VM that has somewhere to go is not among the moves. */
  public static final String LATER = "It waits for a later plan, since this one is full.";

  private static final String DOWN = "Its host is down, so it cannot migrate live. Evacuate it.";

  private record Leaver(Vm vm, Seeker seeker, int options) {}

  private static final Comparator<Leaver> HARDEST_FIRST =
      Comparator.comparingInt(Leaver::options)
          .thenComparingDouble(leaver -> -leaver.seeker().peakCores())
          .thenComparingDouble(leaver -> -leaver.vm().size().memoryBytes())
          .thenComparing(leaver -> leaver.vm().name());

  @Override
  public Moves moves(Fleet fleet, Leeway leeway) {
    Bookings bookings = new Bookings(fleet, choice);
    List<Skip> skipped = new ArrayList<>();
    List<Move> moves = new ArrayList<>();
    for (Leaver leaver : leavers(fleet, bookings, skipped)) {
      // Those that must wait are booked too, so that the list of what cannot leave is whole.
      Choice chosen = bookings.book(leaver.seeker());
      if (!(chosen instanceof Choice.Found found)) {
        skipped.add(new Skip(leaver.vm().name(), chosen.why()));
      } else if (moves.size() < leeway.mostMoves()) {
        moves.add(move(fleet, leaver.vm(), found));
      } else {
        skipped.add(new Skip(leaver.vm().name(), LATER));
      }
    }
    return new Moves(moves, skipped);
  }

  private List<Leaver> leavers(Fleet fleet, Bookings bookings, List<Skip> skipped) {
    Optional<String> whyAllStay =
        fleet.inventory().hosts().stream()
            .filter(each -> each.name().equals(host) && each.status() == Host.Status.DOWN)
            .findAny()
            .map(down -> DOWN);
    List<Leaver> leavers = new ArrayList<>();
    for (Vm vm : fleet.inventory().vms()) {
      if (vm.host().equals(host)) {
        Optional<String> whyStays = whyAllStay.or(vm::whyFixed);
        if (whyStays.isPresent()) {
          skipped.add(new Skip(vm.name(), whyStays.get()));
        } else {
          Seeker seeker = bookings.migrant(vm);
          leavers.add(new Leaver(vm, seeker, bookings.options(seeker)));
        }
      }
    }
    leavers.sort(HARDEST_FIRST);
    return leavers;
  }

  private Move move(Fleet fleet, Vm vm, Choice.Found found) {
    HostPower source = fleet.power().get(host);
    double wattsOff = source == null ? found.wattsOn() : fleet.wattsOf(vm, source);
    return new Move(
        vm, found.host(), wattsOff, found.wattsOn(), host + " is being drained. " + found.why());
  }
}
