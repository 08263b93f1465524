package dev.trimtab.connectors.kubernetes.pods;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Hosts;
import dev.trimtab.algorithms.placement.model.Resource;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Services;
import dev.trimtab.connectors.kubernetes.Footprint;
import dev.trimtab.connectors.kubernetes.KubernetesSettings;
import dev.trimtab.connectors.kubernetes.LivePod;
import dev.trimtab.connectors.kubernetes.Ref;
import dev.trimtab.connectors.manifests.Manifest;
import dev.trimtab.connectors.pods.Pod;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts the model of a cluster together. */
final class Mapping {
  private static final List<String> ALWAYS = List.of("cpu", "memory", "pods");
  private static final double GIB = 1L << 30;

  private Mapping() {}

  static Survey of(Snapshot snapshot, Manifest manifest, KubernetesSettings settings) {
    Machines machines = new Machines(snapshot.machines());
    List<Candidate> candidates = Triage.of(snapshot, machines, manifest, settings);
    List<String> resources = resources(candidates);
    Hosts hosts = hosts(snapshot, machines, resources);
    Kin kin = new Kin(candidates, snapshot.namespaces().values());
    HardRules hard = new HardRules(kin, machines);
    List<Rule> preferences = Preferences.of(kin, machines, hard);
    List<Pod> pods =
        IntStream.range(0, candidates.size())
            .mapToObj(i -> pod(candidates.get(i), kin.whyPinned(kin.serviceOf()[i])))
            .toList();
    Containers containers =
        new Containers(
            pods.stream().map(Pod::path).toList(),
            kin.serviceOf(),
            candidates.stream().map(pod -> row(pod.demand(), resources)).toArray(long[][]::new),
            candidates.stream().mapToInt(Candidate::host).toArray(),
            Machines.setOf(
                IntStream.range(0, pods.size()).filter(i -> pods.get(i).whyPinned().isPresent())));
    return new Survey(
        new Cluster(
            resources.stream().map(Mapping::resource).toList(),
            hosts,
            services(kin),
            containers,
            Stream.concat(hard.rules(hosts).stream(), preferences.stream()).toList()),
        snapshot.machines().stream().map(Machine::host).toList(),
        pods,
        preferences);
  }

  /** A resource that only pinned pods take can stop no move. */
  private static List<String> resources(List<Candidate> pods) {
    Stream<String> asked =
        pods.stream()
            .filter(pod -> pod.whyPinned().isEmpty())
            .flatMap(pod -> pod.demand().amounts().entrySet().stream())
            .filter(amount -> amount.getValue() > 0)
            .map(Map.Entry::getKey)
            .collect(Collectors.toCollection(TreeSet::new))
            .stream();
    return Stream.concat(ALWAYS.stream(), asked).distinct().toList();
  }

  private static Resource resource(String name) {
    if (Footprint.isCpu(name)) {
      return new Resource(name, "cores", 1000, true);
    }
    return name.matches("memory|ephemeral-storage|hugepages-.*")
        ? new Resource(name, "GiB", GIB, name.equals("memory"))
        : new Resource(name, "", 1, false);
  }

  private static Hosts hosts(Snapshot snapshot, Machines machines, List<String> resources) {
    return new Hosts(
        snapshot.machines().stream().map(Machine::name).toList(),
        snapshot.machines().stream()
            .map(
                one ->
                    row(one.allocatable().with(snapshot.storage().slotsOf(one.name())), resources))
            .toArray(long[][]::new),
        machines.where(host -> !machines.open().get(host)));
  }

  private static long[] row(Footprint amounts, List<String> resources) {
    return resources.stream().mapToLong(amounts::get).toArray();
  }

  private static Pod pod(Candidate candidate, Optional<String> pinnedByARule) {
    LivePod pod = candidate.tenant().pod();
    Ref owner = pod.workload();
    return new Pod(
        new Workload(owner.namespace(), owner.kind(), owner.name()),
        pod.name(),
        pod.uid(),
        candidate.makesBeforeBreak(),
        candidate.whyPinned().or(() -> pinnedByARule));
  }

  private static Services services(Kin kin) {
    Map<String, Integer> apps = new LinkedHashMap<>();
    Map<String, Integer> namesakes = new HashMap<>();
    List<String> names = new ArrayList<>();
    int[] app = new int[kin.count()];
    for (int service = 0; service < app.length; service++) {
      Tenant first = kin.members(service).get(0).tenant();
      String path = first.pod().workload().path();
      int nth = namesakes.merge(path, 1, Integer::sum);
      names.add(nth == 1 ? path : path + " (" + nth + ")");
      app[service] = apps.computeIfAbsent(first.application(), any -> apps.size());
    }
    return new Services(names, app, List.copyOf(apps.keySet()), List.of());
  }
}
