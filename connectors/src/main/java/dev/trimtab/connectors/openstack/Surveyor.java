package dev.trimtab.connectors.openstack;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.power.model.Group;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.connectors.calls.SideBySide;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads every host and VM: lists by the page, two calls for each host, and none for each VM. */
record Surveyor(Api api) {
  private static final int LONGEST_NAME = 60;

  Inventory survey(Instant now) {
    api.session(); // One login serves all the calls that start here.
    var instances = SideBySide.start(this::instances);
    var groups = SideBySide.start(this::groupsByMember);
    var projects = SideBySide.start(this::projectNames);
    var departures = SideBySide.start(() -> new Migrations(api).departures(now));
    List<Node> nodes = Node.all(api);
    Map<String, Host> hosts = hosts(nodes);
    Eligibility eligibility = new Eligibility(api, nodes);
    Map<String, Map<String, String>> images = imageProperties(instances.get());

    List<Vm> vms = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Instance one : instances.get()) {
      Host host = hosts.get(one.host().orElse(""));
      if (host == null || one.flavor().isEmpty()) {
        continue;
      }
      Flavor flavor = one.flavor().get();
      Map<String, String> image = one.imageId().map(images::get).orElse(Map.of());
      vms.add(
          new Vm(
              one.id(),
              name(one, projects.get().getOrDefault(one.tenantId(), one.tenantId()), names),
              host.name(),
              flavor.size(one.imageId().isEmpty()),
              new Needs(
                  eligibility.hosts(host.zone(), one.tenantId(), flavor, image),
                  Optional.ofNullable(groups.get().get(one.id()))),
              one.isRunning(),
              host.status() == Host.Status.DOWN ? Optional.of("Its host is down.") : one.whyFixed(),
              departures.get().getOrDefault(one.id(), List.of())));
    }
    vms.sort(Comparator.comparing(Vm::name));
    return new Inventory(List.copyOf(hosts.values()), vms);
  }

  /** The oldest first, so that a newer VM never takes an older one's name. */
  private List<Instance> instances() {
    return api
        .all(Service.NOVA, "/servers/detail?all_tenants=True", "servers", Instance.class)
        .stream()
        .filter(one -> !one.isGone())
        .collect(toMap(Instance::id, one -> one, (earlier, later) -> later))
        .values()
        .stream()
        .sorted(Comparator.comparing(Instance::created).thenComparing(Instance::id))
        .toList();
  }

  private Map<String, Host> hosts(List<Node> nodes) {
    Placement placement = new Placement(api);
    Map<String, Placement.Books> pools = placement.sharedDisks();
    Map<String, Host> hosts = new TreeMap<>();
    SideBySide.map(
            nodes,
            node ->
                placement
                    .books(node.provider())
                    .filter(books -> !books.stocks().isEmpty())
                    .map(
                        books ->
                            Placement.host(
                                node.service(),
                                books,
                                Optional.ofNullable(pools.get(node.provider())))))
        .forEach(found -> found.ifPresent(host -> hosts.put(host.name(), host)));
    return hosts;
  }

  private Map<String, Group> groupsByMember() {
    Map<String, Group> groups = new HashMap<>();
    for (ServerGroup one : ServerGroup.all(api, true)) {
      Group group = one.group();
      one.members().forEach(member -> groups.put(member, group));
    }
    return groups;
  }

  /** A login that may not list projects sees their ids in place of names. */
  private Map<String, String> projectNames() {
    return api.find(Service.KEYSTONE, "/projects", 403).stream()
        .flatMap(reply -> Json.list(reply, "projects", Named.class).stream())
        .collect(toMap(Named::id, Named::name));
  }

  private Map<String, Map<String, String>> imageProperties(List<Instance> instances) {
    Set<String> ids = instances.stream().flatMap(one -> one.imageId().stream()).collect(toSet());
    return Image.withIds(api, ids).stream().collect(toMap(one -> one.get("id"), Image::properties));
  }

  /** Such as shop/web~1a2b3c4d, or with the whole id if that is taken. */
  private static String name(Instance one, String project, Set<String> taken) {
    String stem = plain(project) + "/" + plain(one.name()) + "~";
    String brief = stem + one.id().split("-", 2)[0];
    return taken.add(brief) ? brief : stem + one.id();
  }

  private static String plain(String name) {
    int[] kept =
        name.codePoints()
            .limit(LONGEST_NAME)
            .map(c -> Character.isISOControl(c) || c == '/' ? '_' : c)
            .toArray();
    return new String(kept, 0, kept.length);
  }
}
