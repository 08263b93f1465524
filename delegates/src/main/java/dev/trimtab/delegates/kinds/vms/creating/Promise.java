package dev.trimtab.delegates.kinds.vms.creating;

import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.algorithms.power.hosting.Bookings;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.cloud.VmCloud;
import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.power.CloudSite;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A VM that an open plan has yet to bring up. Read these before the cloud: then one that comes up
 * in between counts twice, and is never missed.
 *
 * @param placed whether the cloud is building it, and so guards its room and quota itself
 */
record Promise(String planId, NewVm vm, boolean started, boolean placed) {

  private static final Comparator<Plan> OLDEST_FIRST =
      Comparator.comparing(Plan::createdAt).thenComparing(Plan::id);

  /** Those of the oldest plan come first. */
  static List<Promise> in(CloudSite site, Store store, Predicate<Plan> counts) {
    List<Promise> promises = new ArrayList<>();
    for (Plan plan : store.plans().open().stream().sorted(OLDEST_FIRST).toList()) {
      if (Creating.creates(plan) && plan.cluster().equals(site.name()) && counts.test(plan)) {
        store.journal().of(plan.id()).forEach(entry -> add(entry, site.cloud(), promises));
      }
    }
    return promises;
  }

  /** A sentence, after a space, on what was counted besides the cloud's own VMs. */
  static String inWords(List<Promise> counted) {
    return counted.isEmpty()
        ? ""
        : " That counts %d %s yet to be created by open plans, such as %s."
            .formatted(counted.size(), counted.size() == 1 ? "VM" : "VMs", counted.get(0).planId());
  }

  /** Whether it has this name, in the project of that recipe. */
  boolean isNamed(String name, Recipe other) {
    return vm.name().equals(name) && isOf(other.pinned());
  }

  boolean isOf(VmTemplate resolved) {
    return vm.recipe().pinned().project().equals(resolved.project());
  }

  /** The hosts, with all of these counted. */
  static Bookings booked(List<Promise> promises, Fleet fleet, VmMethod method) {
    Bookings bookings = new Bookings(fleet, method.hostChoice());
    promises.forEach(promise -> promise.book(bookings));
    return bookings;
  }

  /** One that is being built has its room already, but not the watts that its vCPUs stand for. */
  private void book(Bookings bookings) {
    Size size = vm.recipe().size();
    if (placed) {
      bookings.promise(new Size(size.vcpus(), 0, 0), Needs.NONE, vm.host());
    } else {
      bookings.promise(size, new Needs(Optional.empty(), vm.recipe().group()), vm.host());
    }
  }

  private static void add(JournalEntry entry, VmCloud cloud, List<Promise> promises) {
    boolean started = entry.state() == ActionState.APPLYING;
    if (!started && entry.state() != ActionState.PENDING) {
      return;
    }
    NewVm vm = NewVm.after(entry);
    List<Server> found = started ? Bearers.of(vm, cloud).all() : List.of();
    if (found.stream().allMatch(server -> server.state() == Server.State.BUILDING)) {
      promises.add(new Promise(entry.planId(), vm, started, !found.isEmpty()));
    }
  }
}
