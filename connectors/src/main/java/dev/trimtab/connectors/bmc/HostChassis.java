package dev.trimtab.connectors.bmc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.trimtab.connectors.power.HostPattern;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the chassis that is the host: neither an enclosure around it, nor a part inside it. */
record HostChassis(Bmc bmc, Documents service) {
  private static final Set<String> NODES = Set.of("Blade", "Sled", "Cartridge");

  /** The likeliest first. A rack, a card and a component are never the host. */
  private static final List<Set<String>> TYPES =
      List.of(
          NODES,
          Set.of("RackMount", "StandAlone"),
          Set.of("Enclosure", "Drawer", "Module", "Other", ""));

  /** Whether its supplies are those of an enclosure. */
  static boolean isNode(JsonNode chassis) {
    return NODES.contains(type(chassis));
  }

  /** More than one if nothing tells them apart. */
  List<JsonNode> candidates() {
    JsonNode root = service.at("/redfish/v1/");
    if (!root.has("Chassis")) {
      throw new BmcFailure("No Redfish service is there. Check bmc.address and bmc.port.");
    }
    String named = bmc.settings().chassis();
    if (named != null) {
      return List.of(member(service.members(root.path("Chassis")), named, "chassis"));
    }
    List<JsonNode> systems = service.members(root.path("Systems"));
    List<JsonNode> linked = RedfishPower.each(system(systems).at("/Links/Chassis")).toList();
    if (linked.isEmpty() && systems.size() > 1) {
      throw choice("The system names no chassis", service.members(root.path("Chassis")), "chassis");
    }
    List<JsonNode> own =
        (linked.isEmpty() ? service.members(root.path("Chassis")) : linked)
            .stream()
                .map(service::follow)
                .filter(one -> one.isObject() && one.at("/Links/ComputerSystems").size() <= 1)
                .toList();
    return TYPES.stream()
        .map(types -> own.stream().filter(one -> types.contains(type(one))).toList())
        .filter(some -> !some.isEmpty())
        .findFirst()
        .map(HostChassis::outermost)
        .orElseThrow(
            () ->
                choice(
                    "No chassis holds this host alone",
                    service.members(root.path("Chassis")),
                    "chassis"));
  }

  static BmcFailure choice(String problem, List<JsonNode> among, String setting) {
    return new BmcFailure(
        "%s. Set bmc.%s to one of: %s."
            .formatted(
                problem,
                setting,
                among.stream()
                    .limit(12)
                    .map(one -> BmcFailure.quoted(Documents.id(one)))
                    .collect(Collectors.joining(", "))));
  }

  private JsonNode system(List<JsonNode> systems) {
    String named = bmc.settings().system();
    if (named != null) {
      return member(systems, named, "system");
    }
    if (systems.size() <= 1) {
      return systems.isEmpty() ? MissingNode.getInstance() : service.follow(systems.get(0));
    }
    List<JsonNode> namesakes = systems.stream().map(service::follow).filter(this::isHost).toList();
    if (namesakes.size() != 1) {
      throw choice("The BMC serves several systems", systems, "system");
    }
    return namesakes.get(0);
  }

  private boolean isHost(JsonNode system) {
    return HostPattern.shortName(system.path("HostName").asText(""))
        .equalsIgnoreCase(HostPattern.shortName(bmc.host()));
  }

  private JsonNode member(List<JsonNode> members, String pattern, String setting) {
    String id = HostPattern.filled(pattern, bmc.host());
    return members.stream()
        .filter(one -> Documents.id(one).equals(id))
        .findFirst()
        .map(service::follow)
        .orElseThrow(() -> choice("The BMC has no " + setting + " " + id, members, setting));
  }

  private static List<JsonNode> outermost(List<JsonNode> all) {
    Set<String> ids = all.stream().map(Documents::id).collect(Collectors.toSet());
    return all.stream()
        .filter(
            one -> {
              String around = Documents.id(one.at("/Links/ContainedBy"));
              return around.equals(Documents.id(one)) || !ids.contains(around);
            })
        .toList();
  }

  private static String type(JsonNode chassis) {
    return chassis.path("ChassisType").asText("");
  }
}
