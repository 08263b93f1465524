package dev.trimtab.connectors.simulation;

import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.pods.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Puts a scenario's workloads on hosts as in a cluster that has grown: the first hosts are full,
 * and the last nearly empty.
 */
final class FirstPlacement {
  private static final Resources USUAL_HOST = new Resources(16_000, 32 * Resources.GIB);
  private static final Workload AGENT = new Workload("platform", "DaemonSet", "node-agent");
  private static final Resources OF_AGENT = new Resources(100, 128 * Resources.MIB);
  private static final int LEAST_HOSTS = 4;
  private static final double MEAN_SHARE = 0.5;
  private static final double FULL_SHARE = 0.85;

  private final PodState state;
  private final Map<String, Resources> used = new HashMap<>();

  private FirstPlacement(List<PodState.Deployed> workloads) {
    Resources largest =
        workloads.stream().map(PodState.Deployed::requests).reduce(Resources.NONE, Resources::max);
    long scale = (long) Math.max(1, Math.ceil(4 * share(largest, USUAL_HOST)));
    Resources capacity =
        new Resources(scale * USUAL_HOST.millicores(), scale * USUAL_HOST.memoryBytes());
    Resources total =
        workloads.stream()
            .flatMap(one -> Collections.nCopies(one.wanted(), one.requests()).stream())
            .reduce(Resources.NONE, Resources::plus);
    int hosts = (int) Math.max(LEAST_HOSTS, Math.ceil(share(total, capacity) / MEAN_SHARE));
    state =
        new PodState(
            IntStream.rangeClosed(1, hosts).mapToObj(number -> "node-" + number).toList(),
            capacity,
            new HashSet<>(),
            new TreeMap<>(),
            new ArrayList<>(),
            new HashMap<>(),
            new TreeMap<>());
  }

  static PodState of(Scenario scenario) {
    Map<String, PodState.Deployed> byPath = new TreeMap<>();
    for (var container : scenario.workloads()) {
      String[] name = container.name().split("/", -1);
      String path = name[0] + "/" + name[1];
      String kind = DemoWorkloads.STATEFUL.contains(path) ? "StatefulSet" : "Deployment";
      Resources others =
          Optional.ofNullable(byPath.get(path))
              .map(PodState.Deployed::requests)
              .orElse(Resources.NONE);
      byPath.put(
          path,
          new PodState.Deployed(
              new Workload(name[0], kind, name[1]),
              name[0],
              container.replicas().size(),
              container.requests().plus(others),
              Optional.empty()));
    }
    List<PodState.Deployed> workloads = List.copyOf(byPath.values());
    return new FirstPlacement(workloads).place(workloads);
  }

  private PodState place(List<PodState.Deployed> workloads) {
    PodState.Deployed agent =
        new PodState.Deployed(
            AGENT, AGENT.name(), state.hosts().size(), OF_AGENT, Optional.empty());
    state.hosts().forEach(host -> add(agent, host));
    for (PodState.Deployed workload : workloads) {
      List<String> free = new ArrayList<>(state.hosts());
      for (int replica = 0; replica < workload.wanted(); replica++) {
        String host = firstWithRoom(free.isEmpty() ? state.hosts() : free, workload.requests());
        free.remove(host);
        add(workload, host);
      }
    }
    return state;
  }

  private String firstWithRoom(List<String> hosts, Resources requests) {
    return hosts.stream()
        .filter(host -> share(usedOn(host).plus(requests), state.capacity()) <= FULL_SHARE)
        .findFirst()
        .orElse(hosts.get(hosts.size() - 1));
  }

  private void add(PodState.Deployed deployed, String host) {
    Workload workload = deployed.workload();
    String name = PodState.podName(workload, -1 - state.pods().size());
    state.workloads().put(workload.path(), deployed);
    state
        .pods()
        .add(
            new PodState.Instance(
                workload.path(), name, host, Optional.of(Instant.EPOCH), Optional.empty()));
    used.merge(host, deployed.requests(), Resources::plus);
  }

  private Resources usedOn(String host) {
    return used.getOrDefault(host, Resources.NONE);
  }

  private static double share(Resources part, Resources whole) {
    return Math.max(
        (double) part.millicores() / whole.millicores(),
        (double) part.memoryBytes() / whole.memoryBytes());
  }
}
