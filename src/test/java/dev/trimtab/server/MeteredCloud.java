package dev.trimtab.server;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.openstack.RealOpenStack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Real Nova and a real IPMI endpoint for each of its hosts, whose watts follow its VMs. */
final class MeteredCloud {
  private static final int WATTS_A_VM = 48;
  private static final List<String> HOSTS = List.of("host1", "host2", "host3");
  private static final String SETTINGS =
      """
      trimtab.clusters.lab:
        type: openstack
        openstack: {clouds-file: '%s', cloud: lab, timeout: 20s}
        power:
          limit-watts: 800
          idle-watts: 150
          peak-watts: 900
          meter: ipmi
          bmc: {address: 127.0.0.1, user: admin, password: trimtab}
          hosts:
            - {names: [host1], bmc: {port: %d}}
            - {names: [host2], bmc: {port: %d}}
            - {names: [host3], bmc: {port: %d}}
        templates:
          web: {project: shop, flavor: small, image: blank, network: private, key-pair: ops, security-groups: [web]}
      """;

  private int[] wattsWithoutVms = {200, 200, 200};

  static String settings() {
    int port = Integer.parseInt(ipmi("PORT"));
    return SETTINGS.formatted(
        RealOpenStack.folder().resolve("clouds.yaml"), port, port + 1, port + 2);
  }

  /** Takes what each host draws beside its VMs, and gives the totals. */
  List<Integer> draw(int... watts) {
    wattsWithoutVms = watts;
    return followTheVms();
  }

  List<Integer> followTheVms() {
    List<Integer> totals = new ArrayList<>();
    Collection<String> taken = hostsByVm().values();
    for (int i = 0; i < HOSTS.size(); i++) {
      int watts = wattsWithoutVms[i] + WATTS_A_VM * Collections.frequency(taken, HOSTS.get(i));
      totals.add(watts);
      Path sensor = Path.of(ipmi("DIR"), "bmc" + i, "watts");
      try {
        Files.move(
            Files.writeString(sensor.resolveSibling("next"), watts + "\n"),
            sensor,
            StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return totals;
  }

  List<JsonNode> vms() {
    return RealOpenStack.nova("GET", "/servers/detail?all_tenants=True", "")
        .path("servers")
        .valueStream()
        .toList();
  }

  /** By the VM's id. */
  Map<String, String> hostsByVm() {
    return vms().stream()
        .collect(
            toMap(vm -> vm.path("id").asText(), vm -> vm.path("OS-EXT-SRV-ATTR:host").asText()));
  }

  /** See .ci/services/fake-hypervisor.py. */
  void letMigrations(String fate) {
    hostsByVm().keySet().forEach(vm -> RealOpenStack.setProperty(vm, "fake:migration", fate));
  }

  List<String> migrationStates() {
    return RealOpenStack.nova("GET", "/os-migrations", "").findValuesAsText("status");
  }

  JsonNode service(String host) {
    return RealOpenStack.nova("GET", "/os-services?host=" + host, "").at("/services/0");
  }

  void enable(String host) {
    RealOpenStack.nova(
        "PUT", "/os-services/" + service(host).path("id").asText(), "{'status':'enabled'}");
  }

  void clear() {
    hostsByVm().keySet().forEach(vm -> RealOpenStack.nova("DELETE", "/servers/" + vm, ""));
    HOSTS.forEach(this::enable);
  }

  private static String ipmi(String name) {
    return Objects.requireNonNull(
        System.getenv("TRIMTAB_IPMI_" + name),
        "Run .ci/services/ipmi up 3, and eval what it prints");
  }
}
