package dev.trimtab.connectors.openstack;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.connectors.calls.SideBySide;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A host: its service, by whose name Nova takes orders, and its hypervisor, which may have another
 * name.
 *
 * @param provider the id of the hypervisor, and of its provider in Placement
 */
record Node(ComputeService service, String provider) {
  record Hypervisor(String id, String hypervisorType, ComputeService service) {}

  /** By name. Bare metal is left out: its service has many nodes, and nothing there migrates. */
  static List<Node> all(Api api) {
    Supplier<List<ComputeService>> services = SideBySide.start(() -> ComputeService.all(api));
    Map<String, String> providers =
        api.all(Service.NOVA, "/os-hypervisors/detail", "hypervisors", Hypervisor.class).stream()
            .filter(one -> !one.hypervisorType().equals("ironic"))
            .collect(toMap(one -> one.service().host(), Hypervisor::id, (older, newer) -> newer));
    return services.get().stream()
        .flatMap(
            service ->
                Stream.ofNullable(providers.get(service.host())).map(id -> new Node(service, id)))
        .sorted(Comparator.comparing(Node::name))
        .toList();
  }

  String name() {
    return service.host();
  }
}
