package dev.trimtab.delegates.kinds.vms.creating;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.hosting.Bookings;
import dev.trimtab.algorithms.power.hosting.Choice;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Room.Obstacle;
import dev.trimtab.connectors.cloud.Blueprint;
import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.power.CloudSite;
import dev.trimtab.delegates.power.Fleets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Holds approved VMs against the settings, the quota, and the hosts' room and watts as they are
 * now.
 */
record CreationCheck(CloudSite site, Fleets fleets, Store store) {
  private static final String AGAIN = " Start a new run.";
  private static final Set<String> OF_OTHER_HOSTS =
      Set.of(Obstacle.CLOSED.words(), Obstacle.NOT_ALLOWED.words());

  List<Skip> unsafe(List<Change<NewVm>> approved) {
    Recipe recipe = approved.get(0).after().recipe();
    List<Promise> promises = ahead(recipe);
    // A request that landed late has made its VM, which is followed whatever has changed.
    List<Change<NewVm>> unmade =
        approved.stream()
            .filter(one -> Bearers.of(one.after(), site.cloud()).all().isEmpty())
            .toList();
    if (recipe.complete(site).isEmpty()) {
      return skipAll(unmade, recipe.drift());
    }
    try {
      return unsafe(unmade, recipe, site.cloud().resolve(recipe.pinned()), promises);
    } catch (CloudRefusal refusal) {
      return skipAll(unmade, refusal.getMessage() + AGAIN);
    }
  }

  private List<Skip> unsafe(
      List<Change<NewVm>> changes, Recipe recipe, Blueprint now, List<Promise> promises) {
    if (!now.size().equals(recipe.size())) {
      return skipAll(changes, "Its flavour now has " + Allowance.inWords(now.size()) + "." + AGAIN);
    }
    Set<String> taken = site.cloud().vmNames(recipe.pinned());
    Fleet fleet = fleets.observe(site.name(), Optional.of(recipe.model())).fleet();
    Bookings bookings = Promise.booked(promises, fleet, recipe.method());
    Allowance allowance = new Allowance(now, promises);
    List<Skip> unsafe = new ArrayList<>();
    int safe = 0;
    for (Change<NewVm> change : changes) {
      NewVm vm = change.after();
      Optional<String> why =
          taken.contains(vm.name())
                  || promises.stream().anyMatch(other -> other.isNamed(vm.name(), recipe))
              ? Optional.of("Another VM of the project has taken its name.")
              : allowance.shortage(safe + 1).or(() -> book(vm.host(), now, bookings));
      if (why.isPresent()) {
        unsafe.add(new Skip(change.target(), why.get()));
      } else {
        safe++;
      }
    }
    return unsafe;
  }

  /**
   * What has started, and what older approved plans have yet to start. If two plans gave way to
   * each other, both would be skipped where one fits.
   */
  private List<Promise> ahead(Recipe own) {
    List<Promise> ahead = new ArrayList<>();
    boolean older = true;
    for (Promise one : Promise.in(site, store, plan -> plan.state() != PlanState.PROPOSED)) {
      older &= !one.vm().recipe().request().equals(own.request());
      if (older || one.started()) {
        ahead.add(one);
      }
    }
    return ahead;
  }

  /** Books one more VM on the host, or says why not. */
  private static Optional<String> book(String host, Blueprint vm, Bookings bookings) {
    boolean allowed = vm.needs().hosts().map(hosts -> hosts.contains(host)).orElse(true);
    Needs onlyThere = new Needs(Optional.of(allowed ? Set.of(host) : Set.of()), vm.needs().group());
    if (!(bookings.bookNew(vm.size(), onlyThere) instanceof Choice.NoHost refused)) {
      return Optional.empty();
    }
    String words =
        refused.obstacles().keySet().stream()
            .filter(obstacle -> !OF_OTHER_HOSTS.contains(obstacle))
            .findFirst()
            .orElse((allowed ? Obstacle.CLOSED : Obstacle.NOT_ALLOWED).words());
    return Optional.of("By now %s %s.%s".formatted(host, words, AGAIN));
  }

  private static List<Skip> skipAll(List<Change<NewVm>> changes, String reason) {
    return changes.stream().map(change -> new Skip(change.target(), reason)).toList();
  }
}
