package dev.trimtab.connectors.openstack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.connectors.calls.Addresses;
import dev.trimtab.connectors.calls.Proxies;
import dev.trimtab.connectors.calls.Quotes;
import dev.trimtab.connectors.cloud.Blueprint;
import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.cloud.HostService;
import dev.trimtab.connectors.cloud.Migration;
import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.cloud.VmCloud;
import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.probes.Reading;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** A real cloud. It reads no file and makes no call until it is used. */
public final class OpenStackCloud implements VmCloud {
  private static final int LONGEST_REASON = 255;

  private final Api api;
  private final InstantSource wall;

  public OpenStackCloud(OpenStackSettings settings) {
    this(settings, InstantSource.system(), Duration.ofMillis(250));
  }

  OpenStackCloud(OpenStackSettings settings, InstantSource wall, Duration firstPause) {
    this.wall = wall;
    Keystone keystone = new Keystone(settings, new Proxies(System.getenv()), wall);
    api = new Api(keystone, Optional.empty(), settings.timeout(), firstPause);
  }

  /** Logs in, and makes one call each to Nova and Placement that only an admin may make. */
  public Reading probe() {
    try {
      String project = api.session().project().name();
      new Placement(api).having("MISC_SHARES_VIA_AGGREGATE");
      List<Host.Status> hosts =
          ComputeService.all(api).stream().map(ComputeService::standing).toList();
      return hosts.isEmpty()
          ? Reading.down(
              "Nova has no compute hosts. Check the region, and that its hosts are mapped to a"
                  + " cell.")
          : Reading.up(
              "Logged in to project %s. Hosts: %d open, %d disabled, %d down."
                  .formatted(
                      project,
                      Collections.frequency(hosts, Host.Status.OPEN),
                      Collections.frequency(hosts, Host.Status.DISABLED),
                      Collections.frequency(hosts, Host.Status.DOWN)));
    } catch (ClusterUnavailableException e) {
      return Reading.down(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public Inventory survey() {
    return new Surveyor(api).survey(wall.instant());
  }

  @Override
  public Optional<Server> server(String id) {
    return Optional.of(id)
        .filter(Addresses::isUuid)
        .flatMap(uuid -> api.find(Service.NOVA, pathOf(uuid), 404))
        .map(reply -> Json.as(reply.path("server"), Instance.class))
        .filter(one -> !one.isGone())
        .map(Instance::server);
  }

  @Override
  public Optional<HostService> service(String host) {
    return ComputeService.of(api, host)
        .map(one -> new HostService(one.standing(), one.disabledReason()));
  }

  @Override
  public void disable(String host, String reason) {
    String line = Quotes.shortened(reason);
    setService(
        "disable",
        host,
        Map.of(
            "status",
            "disabled",
            "disabled_reason",
            line.substring(0, Math.min(line.length(), LONGEST_REASON))));
  }

  @Override
  public void enable(String host) {
    setService("enable", host, Map.of("status", "enabled"));
  }

  @Override
  public void migrate(String vmId, String host) {
    Object action = Map.of("os-migrateLive", Map.of("host", host, "block_migration", "auto"));
    api.write("migrate it", "POST", pathOf(vmId) + "/action", Optional.of(action));
  }

  @Override
  public List<Migration> migrations(String vmId) {
    return Addresses.isUuid(vmId) ? new Migrations(api).live(vmId) : List.of();
  }

  @Override
  public void abort(String vmId, long migrationId) {
    api.write(
        "abort the migration",
        "DELETE",
        pathOf(vmId) + "/migrations/" + migrationId,
        Optional.empty());
  }

  @Override
  public Blueprint resolve(VmTemplate template) {
    return new Templates(api.in(template.project())).resolve(template);
  }

  @Override
  public Set<String> vmNames(VmTemplate template) {
    return api.in(template.project()).all(Service.NOVA, "/servers", "servers", Named.class).stream()
        .map(Named::name)
        .collect(toSet());
  }

  @Override
  public void create(VmTemplate template, String name, String host, String key) {
    Map<String, Object> server = new HashMap<>();
    server.put("name", name);
    server.put("host", host);
    server.put("tags", List.of(tag(key)));
    server.put("flavorRef", template.flavor());
    server.put("imageRef", template.image());
    server.put(
        "networks",
        template.network().equals(Templates.NO_NETWORK)
            ? Templates.NO_NETWORK
            : List.of(Map.of("uuid", template.network())));
    if (!template.securityGroups().isEmpty()) {
      server.put(
          "security_groups",
          template.securityGroups().stream().map(id -> Map.of("name", id)).toList());
    }
    template.keyPair().ifPresent(pair -> server.put("key_name", pair));
    template.zone().ifPresent(zone -> server.put("availability_zone", zone));
    template
        .userData()
        .ifPresent(
            data ->
                server.put("user_data", Base64.getEncoder().encodeToString(data.getBytes(UTF_8))));
    Map<String, Object> request = new HashMap<>(Map.of("server", server));
    template
        .serverGroup()
        .ifPresent(group -> request.put("os:scheduler_hints", Map.of("group", group)));
    api.in(template.project()).write("create the VM", "POST", "/servers", Optional.of(request));
  }

  /** Nova's filter on tags also finds a VM that is still only a request to build one. */
  @Override
  public List<Server> created(VmTemplate template, String key) {
    return api
        .in(template.project())
        .all(Service.NOVA, "/servers/detail?tags=" + tag(key), "servers", Instance.class)
        .stream()
        .filter(one -> !one.isGone())
        .sorted(Comparator.comparing(Instance::created).thenComparing(Instance::id))
        .map(Instance::server)
        .map(this::withFault)
        .toList();
  }

  /** Nova's list leaves out the fault of a VM that found no host. */
  private Server withFault(Server listed) {
    return listed.state() == Server.State.ERROR && listed.fault().isEmpty()
        ? server(listed.id()).orElse(listed)
        : listed;
  }

  @Override
  public void delete(String vmId) {
    if (Addresses.isUuid(vmId)) {
      api.write("delete it", "DELETE", pathOf(vmId), Optional.empty(), 404);
    }
  }

  private void setService(String verb, String host, Object change) {
    ComputeService service =
        ComputeService.of(api, host)
            .orElseThrow(() -> new CloudRefusal("Nova has no host named \"%s\".".formatted(host)));
    api.write(verb + " " + host, "PUT", "/os-services/" + service.id(), Optional.of(change));
  }

  private static String pathOf(String vmId) {
    if (!Addresses.isUuid(vmId)) {
      throw new CloudRefusal("Nova has no VM with the id \"%s\".".formatted(vmId));
    }
    return "/servers/" + vmId;
  }

  /** A tag has at most 60 characters, and no comma or slash. */
  private static String tag(String key) {
    return "trimtab-" + UUID.nameUUIDFromBytes(key.getBytes(UTF_8));
  }
}
