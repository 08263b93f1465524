package dev.trimtab.algorithms.power.relief;

import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * For a hot host whose VMs fit nowhere: clears another host, so that the next plan can move one of
 * them there. That move waits because no move may count on room that another frees.
 */
final class Clearing {
  private static final int MOST_MOVES = 3;
  private static final int HOSTS_TRIED = 16;

  /** Loads drift before the next plan, so a little more is cleared than is needed. */
  private static final double EXTRA = 1.03;

  private record Step(Guest guest, Prospect target) {}

  private final Draft draft;

  Clearing(Draft draft) {
    this.draft = draft;
  }

  /** Makes all the moves that it takes, or none. */
  void makeRoomFor(Prospect hot) {
    draft.guestsOf(hot).stream()
        .filter(guest -> hot.wattsOf(guest.coresNow()) >= hot.excess())
        .min(Comparator.comparingDouble(Guest::coresNow))
        .filter(guest -> draft.landings(guest).isEmpty())
        .ifPresent(guest -> makeRoomFor(guest, hot));
  }

  private void makeRoomFor(Guest stuck, Prospect hot) {
    List<Prospect> hosts =
        draft.hosts().stream()
            .filter(host -> couldTake(stuck.vm(), host))
            .limit(HOSTS_TRIED)
            .toList();
    for (Prospect host : hosts) {
      List<Step> steps = stepsToClear(host, stuck);
      if (!steps.isEmpty()) {
        host.reserve();
        steps.forEach(
            step ->
                draft.move(step.guest(), host, step.target(), Reasons.clearing(host, stuck, hot)));
        return;
      }
    }
  }

  private boolean couldTake(Vm vm, Prospect host) {
    return draft.mayGo(vm, host) && draft.room().allows(vm, host.host());
  }

  /** Each goes to a host of its own, so that no step changes what another may do. */
  private List<Step> stepsToClear(Prospect host, Guest stuck) {
    double cores = EXTRA * stuck.coresNow() - host.spareCores();
    Size lacking = stuck.vm().size().minus(draft.room().free(host.host()));
    Comparator<Guest> larger =
        Comparator.comparingDouble(
            cores > 0 ? guest -> -guest.coresNow() : guest -> -guest.vm().size().memoryBytes());
    List<Step> steps = new ArrayList<>();
    for (Guest guest : draft.guestsOf(host).stream().sorted(larger).toList()) {
      Optional<Prospect> target =
          draft.landings(guest).stream()
              .map(Draft.Landing::host)
              .filter(other -> other.spareCores() >= EXTRA * guest.coresNow())
              .filter(other -> steps.stream().noneMatch(step -> step.target() == other))
              .findFirst();
      if (target.isEmpty()) {
        continue;
      }
      steps.add(new Step(guest, target.get()));
      cores -= guest.coresNow();
      lacking = lacking.minus(guest.vm().size());
      if (cores <= 0 && lacking.fitsIn(Size.NONE)) {
        return steps.size() <= draft.movesLeft() ? steps : List.of();
      }
      if (steps.size() == MOST_MOVES) {
        break;
      }
    }
    return List.of();
  }
}
