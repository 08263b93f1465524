package dev.trimtab.delegates.kinds.vms.creating;

import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.connectors.cloud.Blueprint;
import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.kinds.vms.Suspects;
import dev.trimtab.delegates.loop.Infeasible;
import dev.trimtab.delegates.power.CloudSite;
import dev.trimtab.delegates.power.Fleets;
import dev.trimtab.delegates.power.Sighting;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * What the cloud holds for an order.
 *
 * @param taken the names of the project's VMs
 * @param promises those of every open plan, also of one that waits for its approver
 */
record Prospect(
    Recipe recipe,
    Blueprint blueprint,
    Set<String> taken,
    List<Promise> promises,
    Sighting sighting,
    Suspects suspects) {

  static Prospect observe(
      Order order, CloudSite site, Fleets fleets, Store store, Instant wallTime) {
    List<Promise> promises = Promise.in(site, store, plan -> true);
    try {
      Blueprint blueprint = site.cloud().resolve(order.wanted());
      return new Prospect(
          Recipe.of(UUID.randomUUID().toString(), order, blueprint),
          blueprint,
          site.cloud().vmNames(blueprint.template()),
          promises,
          fleets.observe(site.name(), Optional.of(order.model())),
          Suspects.in(
              store.journal(),
              site.name(),
              Creating.NAME,
              Prospect::isFailedBuild,
              NewVm::hostIn,
              wallTime));
    } catch (CloudRefusal refusal) {
      throw new Infeasible(
          "Nothing was created. %s Correct the request, or the template %s in the settings."
              .formatted(refusal.getMessage(), order.templateName()));
    }
  }

  /** Without the hosts whose builds keep failing. */
  Fleet trusted() {
    return suspects.marked(sighting.fleet());
  }

  /** A request that the cloud refused never reached a host. */
  private static boolean isFailedBuild(JournalEntry entry) {
    return entry.accepted().isPresent() && NewVm.after(entry).exists();
  }
}
