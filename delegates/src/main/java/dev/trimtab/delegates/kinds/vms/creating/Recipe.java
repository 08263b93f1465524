package dev.trimtab.delegates.kinds.vms.creating;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Attachment;
import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.algorithms.power.model.Group;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.connectors.cloud.Blueprint;
import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.delegates.power.CloudSite;
import java.util.Optional;

/**
 * What the VMs of one request are made of, as far as it may be stored.
 *
 * @param request the same for all VMs of one run, and for no others
 * @param template its name in the settings
 * @param digest of those settings, user data included
 * @param pinned with ids in place of names, and without user data
 * @param method chose the hosts, and so judges them again
 */
public record Recipe(
    String request,
    String template,
    String digest,
    VmTemplate pinned,
    Size size,
    Optional<Group> group,
    VmMethod method,
    Model model) {

  static Recipe of(String request, Order order, Blueprint blueprint) {
    return new Recipe(
        request,
        order.templateName(),
        digest(request, order.configured()),
        blueprint.template().withUserData(Optional.empty()),
        blueprint.size(),
        blueprint.needs().group(),
        order.method(),
        order.model());
  }

  /** With its user data again. Empty if the settings are no longer those that were approved. */
  Optional<VmTemplate> complete(CloudSite site) {
    return Optional.ofNullable(site.templates().get(template))
        .filter(now -> digest(request, now).equals(digest))
        .map(now -> pinned.withUserData(now.userData()));
  }

  String drift() {
    return "The template %s or its user data has changed since the plan was made. Start a new run."
        .formatted(template);
  }

  /** Salted, so that equal user data does not show as equal. */
  private static String digest(String salt, VmTemplate template) {
    return Attachment.digestOf(salt + Json.write(template));
  }
}
