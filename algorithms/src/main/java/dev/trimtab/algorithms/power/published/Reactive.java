package dev.trimtab.algorithms.power.published;

import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Moves;
import dev.trimtab.algorithms.power.moves.Relief;
import dev.trimtab.algorithms.power.published.Round.Metered;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Waits for a reading over the limit, then moves the busiest VM that the coolest host can take,
 * until the host is under it. If the coolest can take none, the next is asked.
 */
public final class Reactive implements Relief {
  /** A host, and its watts to spare once the VMs on their way have come. */
  private static final class Target {
    private final Metered host;
    private double roomWatts;

    Target(Metered host) {
      this.host = host;
      roomWatts = -excess(host);
    }
  }

  private record Pick(Vm vm, Target target) {}

  @Override
  public Moves moves(Fleet fleet, Leeway leeway) {
    Round round = new Round(fleet, leeway);
    List<Metered> hosts = round.hosts();
    List<Target> targets =
        new ArrayList<>(hosts.stream().filter(host -> excess(host) < 0).map(Target::new).toList());
    hosts.stream()
        .filter(host -> excess(host) > 0)
        .forEachOrdered(source -> cool(source, targets, round));
    return round.moves();
  }

  private static void cool(Metered source, List<Target> targets, Round round) {
    List<Vm> vms = round.movable(source);
    double excess = excess(source);
    while (excess > 0 && !round.isFull()) {
      Optional<Pick> pick = pick(vms, targets, round);
      if (pick.isEmpty()) {
        break;
      }
      Vm vm = pick.get().vm();
      Target target = pick.get().target();
      round.move(vm, source, target.host, why(source, target.host));
      vms.remove(vm);
      target.roomWatts -= round.watts(vm, target.host);
      excess -= round.watts(vm, source);
    }
    if (excess > 0) {
      round.leaveHot(source);
    }
  }

  private static Optional<Pick> pick(List<Vm> vms, List<Target> targets, Round round) {
    targets.sort(Comparator.comparingDouble(target -> -target.roomWatts));
    for (Target target : targets) {
      for (Vm vm : vms) {
        if (round.watts(vm, target.host) <= target.roomWatts && round.fits(vm, target.host)) {
          return Optional.of(new Pick(vm, target));
        }
      }
    }
    return Optional.empty();
  }

  private static double excess(Metered host) {
    return host.power().watts() - host.power().limitWatts();
  }

  private static String why(Metered source, Metered target) {
    return String.format(
        Locale.ROOT,
        "%s draws %.0f W, over its limit of %.0f W, and %s is the coolest host that can take a VM.",
        source.name(),
        source.power().watts(),
        source.power().limitWatts(),
        target.name());
  }
}
