package dev.trimtab.connectors.simulation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Hosts;
import dev.trimtab.algorithms.placement.model.Resource;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Services;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.pods.Host;
import dev.trimtab.connectors.pods.Launch;
import dev.trimtab.connectors.pods.Pod;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The simulator's state as the model of a cluster. It prefers replicas on different hosts. */
final class PodSurvey {
  private static final List<Resource> RESOURCES =
      List.of(
          new Resource("cpu", "cores", 1000, true),
          new Resource("memory", "GiB", (double) Resources.GIB, true));

  private record Entry(Pod pod, int service, Resources requests, int host) {}

  private record Service(String name, String app) {}

  private final PodState state;
  private final Map<Service, Integer> services = new LinkedHashMap<>();
  private final List<Entry> entries = new ArrayList<>();

  /** {@code resized} has the requests of the workloads that right-sizing knows, by path. */
  PodSurvey(PodState state, Map<String, Resources> resized) {
    this.state = state;
    Map<String, List<PodState.Instance>> pods =
        state.pods().stream().collect(groupingBy(PodState.Instance::workload));
    Map<String, Integer> hosts = positions(state.hosts());
    state
        .workloads()
        .forEach(
            (path, deployed) -> {
              Resources requests = resized.getOrDefault(path, deployed.requests());
              for (PodState.Instance pod : pods.getOrDefault(path, List.of())) {
                int host = requireNonNull(hosts.get(pod.host()));
                add(deployed, pod.name(), pod.name(), requests, host);
              }
            });
  }

  PodSurvey with(List<PodState.Deployed> arriving) {
    for (PodState.Deployed deployed : arriving) {
      for (int replica = 0; replica < deployed.wanted(); replica++) {
        String name = deployed.workload().name() + "-" + replica;
        add(deployed, name, "", deployed.requests(), Containers.NOWHERE);
      }
    }
    return this;
  }

  static Host host(PodState state, String name) {
    boolean cordoned = state.cordoned().contains(name);
    return new Host(name, cordoned, Optional.of("It is cordoned.").filter(why -> cordoned), false);
  }

  Survey survey() {
    List<Host> hosts = state.hosts().stream().map(name -> host(state, name)).toList();
    List<String> apps = services.keySet().stream().map(Service::app).distinct().toList();
    Map<String, Integer> appPositions = positions(apps);
    Cluster cluster =
        new Cluster(
            RESOURCES,
            new Hosts(
                state.hosts(),
                hosts.stream().map(host -> grains(state.capacity())).toArray(long[][]::new),
                bits(hosts, Host::cordoned)),
            new Services(
                services.keySet().stream().map(Service::name).toList(),
                services.keySet().stream()
                    .mapToInt(one -> requireNonNull(appPositions.get(one.app())))
                    .toArray(),
                apps,
                List.of()),
            new Containers(
                entries.stream().map(one -> one.pod().path()).toList(),
                entries.stream().mapToInt(Entry::service).toArray(),
                entries.stream().map(one -> grains(one.requests())).toArray(long[][]::new),
                entries.stream().mapToInt(Entry::host).toArray(),
                bits(entries, one -> one.pod().whyPinned().isPresent())),
            List.of());
    Rule apart = Rule.Conflict.usual(cluster);
    return new Survey(
        cluster.plus(apart), hosts, entries.stream().map(Entry::pod).toList(), List.of(apart));
  }

  private void add(
      PodState.Deployed deployed, String name, String uid, Resources requests, int host) {
    Workload workload = deployed.workload();
    boolean daemon = workload.kind().equals("DaemonSet");
    Optional<String> whyPinned =
        Optional.of("A DaemonSet runs it on every host.").filter(why -> daemon);
    Pod pod = new Pod(workload, name, uid, Launch.steers(workload), whyPinned);
    // Daemons do not talk to each other, and on many hosts their pairs would drown all others.
    Service service =
        daemon ? new Service(pod.path(), pod.path()) : new Service(workload.path(), deployed.app());
    services.putIfAbsent(service, services.size());
    entries.add(new Entry(pod, requireNonNull(services.get(service)), requests, host));
  }

  private static Map<String, Integer> positions(List<String> names) {
    return IntStream.range(0, names.size()).boxed().collect(toMap(names::get, index -> index));
  }

  private static long[] grains(Resources amounts) {
    return new long[] {amounts.millicores(), amounts.memoryBytes()};
  }

  private static <T> BitSet bits(List<T> all, Predicate<T> test) {
    BitSet bits = new BitSet();
    IntStream.range(0, all.size()).filter(i -> test.test(all.get(i))).forEach(bits::set);
    return bits;
  }
}
