package dev.trimtab.connectors.simulation.cloud;

import static dev.trimtab.algorithms.rightsizing.Resources.GIB;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.power.model.Group;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.connectors.cloud.Blueprint;
import dev.trimtab.connectors.cloud.Blueprint.Quota;
import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.cloud.VmTemplate;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What a template may name in a simulated cloud. Each name is an id too. */
public final class Catalogue {
  public static final Size SMALL = new Size(2, 4.0 * GIB, 20.0 * GIB);
  public static final Size MEDIUM = new Size(4, 8.0 * GIB, 40.0 * GIB);
  public static final Size LARGE = new Size(8, 16.0 * GIB, 40.0 * GIB);
  public static final Group APART = new Group("apart", Group.Policy.ANTI_AFFINITY, 1);
  public static final Group TOGETHER = new Group("together", Group.Policy.AFFINITY, 1);

  private static final String PROJECT = "demo";
  private static final String IMAGE = "ubuntu-24.04";
  private static final String NETWORK = "private";
  private static final String KEY_PAIR = "demo";
  private static final Set<String> SECURITY_GROUPS = Set.of("default", "ssh");
  private static final Map<String, Size> FLAVORS =
      Map.of("small", SMALL, "medium", MEDIUM, "large", LARGE);
  private static final Map<String, Group> GROUPS =
      Map.of(APART.id(), APART, TOGETHER.id(), TOGETHER);

  /** One for each flavor, by its name. */
  public static final Map<String, VmTemplate> TEMPLATES =
      Map.copyOf(FLAVORS.keySet().stream().collect(toMap(name -> name, Catalogue::template)));

  private Catalogue() {}

  static Blueprint resolve(VmTemplate template, CloudState cloud, Quota limit, Instant now) {
    require("project", template.project(), Set.of(PROJECT));
    require("image", template.image(), Set.of(IMAGE, "debian-12"));
    require("network", template.network(), Set.of(NETWORK, "none"));
    template.keyPair().ifPresent(name -> require("key pair", name, Set.of(KEY_PAIR)));
    template.securityGroups().forEach(name -> require("security group", name, SECURITY_GROUPS));
    Needs needs =
        new Needs(
            template.zone().map(zone -> hostsIn(zone, cloud)),
            template.serverGroup().map(name -> find("server group", name, GROUPS)));
    Size size = find("flavor", template.flavor(), FLAVORS);
    return new Blueprint(template, size, needs, left(limit, cloud.existing(now)));
  }

  private static Quota left(Quota limit, List<Machine> vms) {
    Size used = vms.stream().map(vm -> vm.guest().size()).reduce(Size.NONE, Size::plus);
    return new Quota(
        Math.max(0, limit.vms() - vms.size()),
        Math.max(0, limit.vcpus() - used.vcpus()),
        Math.max(0, limit.memoryBytes() - used.memoryBytes()));
  }

  private static Set<String> hostsIn(String zone, CloudState cloud) {
    require("zone", zone, cloud.hosts().values().stream().map(Hypervisor::zone).collect(toSet()));
    return cloud.hosts().values().stream()
        .filter(host -> host.zone().equals(zone))
        .map(Hypervisor::name)
        .collect(toSet());
  }

  private static <T> T find(String what, String name, Map<String, T> known) {
    require(what, name, known.keySet());
    return Objects.requireNonNull(known.get(name));
  }

  private static void require(String what, String name, Set<String> known) {
    if (!known.contains(name)) {
      throw new CloudRefusal(
          "The simulated cloud has no %s '%s'. It has %s."
              .formatted(what, name, String.join(", ", new TreeSet<>(known))));
    }
  }

  private static VmTemplate template(String flavor) {
    return new VmTemplate(
        PROJECT,
        flavor,
        IMAGE,
        NETWORK,
        Optional.of(KEY_PAIR),
        List.of("default", "ssh"),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }
}
