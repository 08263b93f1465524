package dev.trimtab.connectors.kubernetes.pods;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.scheduling.Placement;
import dev.trimtab.algorithms.scheduling.Requirement;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.Footprint;
import dev.trimtab.connectors.kubernetes.Scheduling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which nodes a pod's claims allow, and how many volumes each node can attach. */
final class Storage {
  /** Begins the name of a resource that counts one driver's volumes. */
  static final String ATTACHED = "volumes of ";

  private static final String DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class";
  private static final String NO_PROVISIONER = "kubernetes.io/no-provisioner";
  private static final List<String> PLACE_LABELS =
      List.of("topology.kubernetes.io/zone", "topology.kubernetes.io/region");
  private static final Map<String, String> MIGRATED_DRIVERS =
      Map.of(
          "awsElasticBlockStore", "ebs.csi.aws.com",
          "gcePersistentDisk", "pd.csi.storage.gke.io",
          "azureDisk", "disk.csi.azure.com",
          "cinder", "cinder.csi.openstack.org",
          "vsphereVolume", "csi.vsphere.vmware.com");

  /**
   * What one claim means for a pod.
   *
   * @param reach node affinities, all of which must hold
   * @param driver empty if it has none
   * @param exclusive whether only one node, or one pod, can mount it at a time
   */
  record Mount(
      List<List<Placement.Term>> reach,
      String driver,
      boolean exclusive,
      Optional<String> obstacle) {
    static Mount barred(String claim, String why) {
      return new Mount(List.of(), "", true, Optional.of("Its claim %s %s.".formatted(claim, why)));
    }
  }

  /**
   * @param volume empty until it is bound
   * @param storageClass empty for the default one
   */
  private record Claim(
      String volume, Optional<String> storageClass, boolean exclusive, boolean gone) {
    static Claim read(JsonNode claim) {
      JsonNode spec = claim.path("spec");
      return new Claim(
          spec.path("volumeName").asText(),
          Optional.ofNullable(spec.path("storageClassName").textValue()),
          spec.path("accessModes").valueStream().noneMatch(mode -> mode.asText().endsWith("Many")),
          claim.path("metadata").hasNonNull("deletionTimestamp")
              || claim.at("/status/phase").asText().equals("Lost"));
    }
  }

  /** A volume, or those that a class will make. */
  private record Source(
      List<List<Placement.Term>> reach, String driver, Optional<String> obstacle) {}

  /**
   * The CSI drivers of one node.
   *
   * @param zonal those whose volumes only some nodes can reach
   */
  private record Drivers(Footprint slots, List<String> zonal) {
    static final Drivers NONE = new Drivers(Footprint.NONE, List.of());

    static Drivers read(JsonNode csiNode) {
      Map<String, Long> slots = new HashMap<>();
      List<String> zonal = new ArrayList<>();
      for (JsonNode driver : csiNode.at("/spec/drivers")) {
        String name = driver.path("name").asText();
        slots.put(ATTACHED + name, driver.at("/allocatable/count").asLong(Integer.MAX_VALUE));
        if (!driver.path("topologyKeys").isEmpty()) {
          zonal.add(name);
        }
      }
      return new Drivers(new Footprint(slots), zonal);
    }
  }

  private final Map<String, Claim> claims;
  private final Map<String, Source> volumes;
  private final Map<String, JsonNode> classes;
  private final Map<String, Drivers> nodes;
  private final Set<String> drivers = new HashSet<>();
  private final Set<String> zonalDrivers = new HashSet<>();

  private Storage(
      Map<String, Claim> claims,
      Map<String, Source> volumes,
      Map<String, JsonNode> classes,
      Map<String, Drivers> nodes) {
    this.claims = claims;
    this.volumes = volumes;
    this.classes = classes;
    this.nodes = nodes;
    for (Drivers node : nodes.values()) {
      drivers.addAll(node.slots().amounts().keySet());
      zonalDrivers.addAll(node.zonal());
    }
  }

  static Supplier<Storage> read(Snapshot.Lister api) {
    var claims = byName(api, Snapshot.CLAIMS, Claim::read);
    var volumes = byName(api, Snapshot.VOLUMES, Storage::volume);
    var classes = byName(api, Snapshot.CLASSES, each -> each);
    var nodes = byName(api, Snapshot.CSI_NODES, Drivers::read);
    return () -> new Storage(claims.get(), volumes.get(), classes.get(), nodes.get());
  }

  /**
   * @param toBeMade the claims that will be made for the pod, unless they exist
   */
  Mount mount(String namespace, String name, Map<String, JsonNode> toBeMade) {
    Claim claim = claims.get(namespace + "/" + name);
    if (claim == null && toBeMade.containsKey(name)) {
      claim = Claim.read(toBeMade.get(name));
    }
    if (claim == null || claim.gone()) {
      return Mount.barred(name, "does not exist, is being deleted, or has lost its volume");
    }
    Source source = claim.volume().isEmpty() ? provided(claim) : volumes.get(claim.volume());
    if (source == null) {
      return Mount.barred(name, "has no volume, and no storage class that would make one");
    } else if (source.obstacle().isPresent()) {
      return Mount.barred(name, source.obstacle().get());
    }
    return new Mount(source.reach(), source.driver(), claim.exclusive(), Optional.empty());
  }

  /** A node that lacks a driver which others have can attach none of its volumes. */
  Footprint slotsOf(String node) {
    return nodes.getOrDefault(node, Drivers.NONE).slots();
  }

  Footprint slotsTaken(List<Mount> mounts) {
    return new Footprint(
        mounts.stream()
            .map(mount -> ATTACHED + mount.driver())
            .filter(drivers::contains)
            .collect(groupingBy(driver -> driver, Collectors.counting())));
  }

  private @Nullable Source provided(Claim claim) {
    return claim
        .storageClass()
        .or(this::defaultClass)
        .map(classes::get)
        .filter(found -> !found.path("provisioner").asText().equals(NO_PROVISIONER))
        .map(this::ofClass)
        .orElse(null);
  }

  /** Of several, Kubernetes takes the newest. */
  private Optional<String> defaultClass() {
    return classes.values().stream()
        .filter(each -> "true".equals(Fields.annotations(each).get(DEFAULT_CLASS)))
        .max(Comparator.comparing(each -> each.at("/metadata/creationTimestamp").asText()))
        .map(Fields::name);
  }

  private Source ofClass(JsonNode storageClass) {
    List<Placement.Term> terms = new ArrayList<>();
    for (JsonNode topology : storageClass.path("allowedTopologies")) {
      terms.add(
          new Placement.Term(
              topology
                  .path("matchLabelExpressions")
                  .valueStream()
                  .map(
                      each ->
                          new Requirement(
                              each.path("key").asText(),
                              "In",
                              each.path("values").valueStream().map(JsonNode::asText).toList()))
                  .toList(),
              List.of()));
    }
    String driver = storageClass.path("provisioner").asText();
    boolean followsThePod =
        storageClass.path("volumeBindingMode").asText().equals("WaitForFirstConsumer");
    return new Source(
        terms.isEmpty() ? List.of() : List.of(terms),
        driver,
        Optional.of(
                "would get its volume in a zone that cannot be foreseen. Use a storage class with"
                    + " volumeBindingMode: WaitForFirstConsumer")
            .filter(blind -> zonalDrivers.contains(driver) && !followsThePod));
  }

  /** An older volume names its zones in a label, as in {@code a__b}. */
  private static Source volume(JsonNode volume) {
    JsonNode spec = volume.path("spec");
    Map<String, String> labels = Fields.labels(volume);
    Stream<List<Placement.Term>> labelled =
        PLACE_LABELS.stream()
            .filter(labels::containsKey)
            .map(
                key ->
                    new Requirement(
                        key, "In", List.of(labels.getOrDefault(key, "").split("__", -1))))
            .map(place -> List.of(new Placement.Term(List.of(place), List.of())));
    return new Source(
        Stream.concat(
                Stream.of(Scheduling.terms(spec.at("/nodeAffinity/required/nodeSelectorTerms"))),
                labelled)
            .filter(terms -> !terms.isEmpty())
            .toList(),
        MIGRATED_DRIVERS.entrySet().stream()
            .filter(migrated -> spec.has(migrated.getKey()))
            .map(Map.Entry::getValue)
            .findAny()
            .orElse(spec.at("/csi/driver").asText()),
        Optional.of("keeps its data on one node")
            .filter(local -> spec.has("local") || spec.has("hostPath")));
  }

  /** The name of an object in a namespace begins with it, as in {@code shop/data}. */
  private static <T> Supplier<Map<String, T>> byName(
      Snapshot.Lister api, ApiResource resource, Function<JsonNode, T> reader) {
    var list =
        api.list(
            resource,
            object -> {
              String namespace = Fields.namespace(object);
              String name = (namespace.isEmpty() ? "" : namespace + "/") + Fields.name(object);
              return Map.entry(name, reader.apply(object));
            });
    return () -> list.get().stream().collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
