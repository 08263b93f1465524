package dev.trimtab.connectors.simulation;

import static java.util.stream.Collectors.groupingBy;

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

  private final PodState state;
  private final List<PodState.Deployed> services = new ArrayList<>();
  private final List<Entry> entries = new ArrayList<>();

  /** {@code resized} has the requests of the workloads that right-sizing knows, by path. */
  PodSurvey(PodState state, Map<String, Resources> resized) {
    this.state = state;
    Map<String, List<PodState.Instance>> pods =
        state.pods().stream().collect(groupingBy(PodState.Instance::workload));
    state
        .workloads()
        .forEach(
            (path, deployed) -> {
              Resources requests = resized.getOrDefault(path, deployed.requests());
              for (PodState.Instance pod : pods.getOrDefault(path, List.of())) {
                add(deployed, pod.name(), pod.name(), requests, state.hosts().indexOf(pod.host()));
              }
              services.add(deployed);
            });
  }

  PodSurvey with(List<PodState.Deployed> arriving) {
    for (PodState.Deployed deployed : arriving) {
      for (int replica = 0; replica < deployed.wanted(); replica++) {
        String name = deployed.workload().name() + "-" + replica;
        add(deployed, name, "", deployed.requests(), Containers.NOWHERE);
      }
      services.add(deployed);
    }
    return this;
  }

  static Host host(PodState state, String name) {
    boolean cordoned = state.cordoned().contains(name);
    return new Host(name, cordoned, Optional.of("It is cordoned.").filter(why -> cordoned));
  }

  Survey survey() {
    List<Host> hosts = state.hosts().stream().map(name -> host(state, name)).toList();
    List<String> apps = services.stream().map(PodState.Deployed::app).distinct().toList();
    Cluster cluster =
        new Cluster(
            RESOURCES,
            new Hosts(
                state.hosts(),
                hosts.stream().map(host -> grains(state.capacity())).toArray(long[][]::new),
                bits(hosts, Host::cordoned)),
            new Services(
                services.stream().map(one -> one.workload().path()).toList(),
                services.stream().mapToInt(one -> apps.indexOf(one.app())).toArray(),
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
        cluster.plus(apart),
        hosts,
        entries.stream().map(Entry::pod).toList(),
        List.of(),
        List.of(apart));
  }

  private void add(
      PodState.Deployed deployed, String name, String uid, Resources requests, int host) {
    Workload workload = deployed.workload();
    Optional<String> whyPinned =
        Optional.of("A DaemonSet runs it on every host.")
            .filter(why -> workload.kind().equals("DaemonSet"));
    Pod pod = new Pod(workload, name, uid, Launch.steers(workload), whyPinned);
    entries.add(new Entry(pod, services.size(), requests, host));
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
