package dev.trimtab.algorithms.power.published;

import dev.trimtab.algorithms.power.hosting.HostChoice;
import dev.trimtab.algorithms.power.hosting.Offer;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Moves;
import dev.trimtab.algorithms.power.moves.Relief;
import dev.trimtab.algorithms.power.published.Round.Metered;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * ECPRF as published: a VM goes to the host with the lowest forecast among those that fit and are
 * under their limit. It never asks what the VM adds there, so it can just move the hot spot. The
 * paper leaves open which VMs go; here the busiest do.
 */
public final class Ecprf implements HostChoice, Relief {
  @Override
  public Moves moves(Fleet fleet, Leeway leeway) {
    Round round = new Round(fleet, leeway);
    List<Metered> hosts = round.hosts();
    List<Metered> targets =
        hosts.stream()
            .filter(host -> excess(host.power()) < 0)
            .sorted(Comparator.comparingDouble(host -> host.power().expectedWatts()))
            .toList();
    hosts.stream()
        .filter(host -> excess(host.power()) > 0)
        .sorted(Comparator.comparingDouble(host -> -excess(host.power())))
        .forEachOrdered(source -> cool(source, targets, round));
    return round.moves();
  }

  private static void cool(Metered source, List<Metered> targets, Round round) {
    double excess = excess(source.power());
    for (Vm vm : round.movable(source)) {
      if (excess <= 0 || round.isFull()) {
        break;
      }
      Optional<Metered> target = targets.stream().filter(host -> round.fits(vm, host)).findFirst();
      if (target.isPresent()) {
        round.move(
            vm,
            source,
            target.get(),
            whyLeaves(source) + " " + lowest(target.get().host(), target.get().power()));
        excess -= round.watts(vm, source);
      }
    }
    if (excess > 0) {
      round.leaveHot(source);
    }
  }

  @Override
  public Optional<String> objection(Offer offer) {
    return excess(offer.power()) < 0
        ? Optional.empty()
        : Optional.of("is not under its power limit");
  }

  @Override
  public Offer best(List<Offer> offers) {
    return Collections.min(
        offers, Comparator.comparingDouble(offer -> offer.power().expectedWatts()));
  }

  @Override
  public String why(Offer best) {
    return lowest(best.host(), best.power());
  }

  private static double excess(HostPower power) {
    return power.expectedWatts() - power.limitWatts();
  }

  private static String whyLeaves(Metered source) {
    return String.format(
        Locale.ROOT,
        "%s is expected to draw %.0f W, over its limit of %.0f W.",
        source.name(),
        source.power().expectedWatts(),
        source.power().limitWatts());
  }

  private static String lowest(Host host, HostPower power) {
    return String.format(
        Locale.ROOT,
        "Of the hosts that fit, %s is lowest, at %.0f W.",
        host.name(),
        power.expectedWatts());
  }
}
