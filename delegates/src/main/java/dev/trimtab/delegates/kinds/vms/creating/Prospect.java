package dev.trimtab.delegates.kinds.vms.creating;

import dev.trimtab.connectors.cloud.Blueprint;
import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Infeasible;
import dev.trimtab.delegates.power.CloudSite;
import dev.trimtab.delegates.power.Fleets;
import dev.trimtab.delegates.power.Sighting;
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
    Sighting sighting) {

  static Prospect observe(Order order, CloudSite site, Fleets fleets, Store store) {
    List<Promise> promises = Promise.in(site, store, plan -> true);
    try {
      Blueprint blueprint = site.cloud().resolve(order.wanted());
      return new Prospect(
          Recipe.of(UUID.randomUUID().toString(), order, blueprint),
          blueprint,
          site.cloud().vmNames(blueprint.template()),
          promises,
          fleets.observe(site.name(), Optional.of(order.model())));
    } catch (CloudRefusal refusal) {
      throw new Infeasible(
          "Nothing was created. %s Correct the request, or the template %s in the settings."
              .formatted(refusal.getMessage(), order.templateName()));
    }
  }
}
