package dev.trimtab.connectors.openstack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.connectors.calls.Addresses;
import java.util.List;
import java.util.Optional;

/** The nova-compute of one host. One in a cell that is down has little but its host. */
record ComputeService(
    String id,
    String host,
    Optional<String> zone,
    String state,
    String status,
    Optional<String> disabledReason) {
  private static final String LIST = "/os-services?binary=nova-compute";

  static List<ComputeService> all(Api api) {
    return Json.list(api.get(Service.NOVA, LIST), "services", ComputeService.class);
  }

  static Optional<ComputeService> of(Api api, String host) {
    JsonNode reply = api.get(Service.NOVA, Addresses.with(LIST, "host", host));
    return Json.list(reply, "services", ComputeService.class).stream()
        .filter(one -> one.host().equals(host))
        .findFirst();
  }

  Host.Status standing() {
    if (!state.equals("up")) {
      return Host.Status.DOWN;
    }
    return status.equals("enabled") ? Host.Status.OPEN : Host.Status.DISABLED;
  }
}
