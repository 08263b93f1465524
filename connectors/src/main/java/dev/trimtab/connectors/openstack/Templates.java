package dev.trimtab.connectors.openstack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toUnmodifiableSet;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.connectors.calls.Addresses;
import dev.trimtab.connectors.calls.SideBySide;
import dev.trimtab.connectors.cloud.Blueprint;
import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.cloud.VmTemplate;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Looks up what a template names.
 *
 * @param api acts in the template's project
 */
record Templates(Api api) {
  static final String NO_NETWORK = "none";

  /** Nova takes 65,535 characters of Base64. */
  private static final int MOST_USER_DATA = 65_535 / 4 * 3;

  record Network(String id, String name, String tenantId, Optional<Boolean> shared) {}

  record KeyPair(Named keypair) {}

  record Limits(
      @JsonProperty("maxTotalInstances") double vms,
      @JsonProperty("totalInstancesUsed") double vmsUsed,
      @JsonProperty("maxTotalCores") double vcpus,
      @JsonProperty("totalCoresUsed") double vcpusUsed,
      @JsonProperty("maxTotalRAMSize") double ram,
      @JsonProperty("totalRAMUsed") double ramUsed) {}

  Blueprint resolve(VmTemplate template) {
    if (template
        .userData()
        .filter(data -> data.getBytes(UTF_8).length > MOST_USER_DATA)
        .isPresent()) {
      throw new CloudRefusal(
          "The template's user data is over the %d bytes that Nova takes. Shorten it."
              .formatted(MOST_USER_DATA));
    }
    String project = api.session().project().id();
    var nodes = SideBySide.start(() -> Node.all(api));
    var quota = SideBySide.start(this::quota);
    Flavor flavor = flavor(template.flavor());
    Image image = image(template.image(), project, flavor);
    Optional<ServerGroup> group = template.serverGroup().map(this::serverGroup);
    VmTemplate byIds =
        new VmTemplate(
            project,
            flavor.id(),
            image.get("id"),
            network(template.network(), project),
            template.keyPair().map(this::keyPair),
            template.securityGroups().stream().map(one -> securityGroup(one, project)).toList(),
            template.userData(),
            template.zone().map(zone -> zone(zone, nodes.get())),
            group.map(ServerGroup::id));
    Needs needs =
        new Needs(hosts(byIds, flavor, image, nodes.get()), group.map(ServerGroup::group));
    return new Blueprint(byIds, flavor.size(false), needs, quota.get());
  }

  private Optional<Set<String>> hosts(
      VmTemplate template, Flavor flavor, Image image, List<Node> nodes) {
    Optional<Set<String>> eligible =
        new Eligibility(api, nodes)
            .hosts(template.zone(), template.project(), flavor, image.properties());
    if (flavor.specialResources().isEmpty()) {
      return eligible;
    }
    Set<String> equipped = new Placement(api).withRoomFor(flavor.specialResources());
    return Optional.of(
        nodes.stream()
            .filter(node -> equipped.contains(node.provider()))
            .map(Node::name)
            .filter(host -> eligible.map(hosts -> hosts.contains(host)).orElse(true))
            .collect(toUnmodifiableSet()));
  }

  private Flavor flavor(String wanted) {
    List<Flavor> all = api.all(Service.NOVA, "/flavors/detail", "flavors", Flavor.class);
    return Named.pick(all, one -> new Named(one.id(), one.name()), wanted, inProject("flavour"));
  }

  private Image image(String wanted, String project, Flavor flavor) {
    List<Image> all =
        Addresses.isUuid(wanted) ? Image.withId(api, wanted) : Image.named(api, wanted, project);
    Image image = Named.pick(all, Image::named, wanted, inProject("image"));
    if (!image.get("status").equals("active")) {
      throw new CloudRefusal(
          "The image \"%s\" is %s. Choose an active one.".formatted(wanted, image.get("status")));
    }
    if (flavor.ram() < image.least("min_ram")
        || (flavor.disk() > 0 && flavor.disk() < image.least("min_disk"))) {
      throw new CloudRefusal(
          "The image \"%s\" needs %d MiB of memory and %d GiB of disk. Choose a larger flavour than %s."
              .formatted(wanted, image.least("min_ram"), image.least("min_disk"), flavor.name()));
    }
    return image;
  }

  /** An admin sees every project's networks, and a name must not find a stranger's. */
  private String network(String wanted, String project) {
    if (wanted.equals(NO_NETWORK)) {
      return wanted;
    }
    List<Network> usable =
        api.all(Service.NEUTRON, matching("/networks", wanted), "networks", Network.class).stream()
            .filter(
                one ->
                    one.id().equals(wanted)
                        || one.tenantId().equals(project)
                        || one.shared().orElse(false))
            .toList();
    return Named.pick(usable, one -> new Named(one.id(), one.name()), wanted, inProject("network"))
        .id();
  }

  private String securityGroup(String wanted, String project) {
    String query = Addresses.with(matching("/security-groups", wanted), "tenant_id", project);
    return Named.pick(
            api.all(Service.NEUTRON, query, "security_groups", Named.class),
            one -> one,
            wanted,
            inProject("security group"))
        .id();
  }

  private ServerGroup serverGroup(String wanted) {
    return Named.pick(
        ServerGroup.all(api, false),
        one -> new Named(one.id(), one.name()),
        wanted,
        inProject("server group"));
  }

  private String keyPair(String wanted) {
    if (api.all(Service.NOVA, "/os-keypairs", "keypairs", KeyPair.class).stream()
        .noneMatch(one -> one.keypair().name().equals(wanted))) {
      throw new CloudRefusal(
          "Trimtab's OpenStack user has no key pair named \"%s\". Key pairs belong to users: import the public key as that user."
              .formatted(wanted));
    }
    return wanted;
  }

  private static String zone(String wanted, List<Node> nodes) {
    List<String> zones =
        nodes.stream().flatMap(node -> node.service().zone().stream()).distinct().sorted().toList();
    if (!zones.contains(wanted)) {
      throw new CloudRefusal(
          "No host is in a zone named \"%s\". The zones are: %s."
              .formatted(wanted, String.join(", ", zones)));
    }
    return wanted;
  }

  private Blueprint.Quota quota() {
    Limits limits =
        Json.as(api.get(Service.NOVA, "/limits").path("limits").path("absolute"), Limits.class);
    return new Blueprint.Quota(
        left(limits.vms(), limits.vmsUsed()),
        left(limits.vcpus(), limits.vcpusUsed()),
        left(limits.ram(), limits.ramUsed()) * Flavor.MIB);
  }

  private static double left(double most, double used) {
    return most < 0 ? Double.POSITIVE_INFINITY : Math.max(0, most - used);
  }

  private static String matching(String path, String wanted) {
    return Addresses.with(path, Addresses.isUuid(wanted) ? "id" : "name", wanted);
  }

  private String inProject(String what) {
    return what + " of project " + api.session().project().name();
  }
}
