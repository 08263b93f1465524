package dev.trimtab.connectors.openstack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.power.model.Group;
import dev.trimtab.connectors.calls.Addresses;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A server group, as Nova gives it. */
record ServerGroup(
    String id, String name, String policy, Map<String, Integer> rules, List<String> members) {
  /** This list has no next links, and Nova may cut a page short, so only an empty one ends it. */
  static List<ServerGroup> all(Api api, boolean ofAllProjects) {
    String path = "/os-server-groups" + (ofAllProjects ? "?all_projects=True" : "");
    Map<String, ServerGroup> all = new LinkedHashMap<>();
    for (int offset = -1; offset < all.size(); ) {
      offset = all.size();
      JsonNode page =
          api.get(
              Service.NOVA,
              Addresses.with(Addresses.with(path, "limit", Api.PAGE), "offset", offset));
      Json.list(page, "server_groups", ServerGroup.class).forEach(one -> all.put(one.id(), one));
    }
    return List.copyOf(all.values());
  }

  Group group() {
    Group.Policy kind =
        switch (policy) {
          case "affinity" -> Group.Policy.AFFINITY;
          case "soft-affinity" -> Group.Policy.SOFT_AFFINITY;
          case "soft-anti-affinity" -> Group.Policy.SOFT_ANTI_AFFINITY;
          default -> Group.Policy.ANTI_AFFINITY;
        };
    return new Group(id, kind, rules.getOrDefault("max_server_per_host", 1));
  }
}
