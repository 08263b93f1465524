package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Attachment;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Facts;
import dev.trimtab.algorithms.plan.HostLoads;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Presenter;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.algorithms.plan.Shortfall;
import dev.trimtab.connectors.manifests.Disclosure;
import dev.trimtab.connectors.manifests.NewWorkload;
import dev.trimtab.connectors.pods.Launch;
import dev.trimtab.connectors.pods.Workload;
import dev.trimtab.delegates.loop.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns a placement into one action for each workload, and shows what any of them do. */
final class LaunchActions {
  private final Arrival arrival;
  private final Cluster cluster;
  private final HostView hosts;
  private final Attachment file;
  private final Map<Workload, List<Integer>> newPods;
  private final int[] planned;
  private final int[] otherwise;

  /** {@code otherwise} has the hosts that kube-scheduler would pick. */
  LaunchActions(Arrival arrival, int[] planned, int[] otherwise) {
    this.arrival = arrival;
    this.cluster = arrival.survey().cluster();
    this.hosts = new HostView(arrival.survey());
    this.file =
        new Attachment(
            "manifest.yaml",
            arrival.text(),
            arrival.manifest().workloads().stream().map(NewWorkload::path).toList());
    this.newPods = arrival.survey().newContainers();
    this.planned = planned;
    this.otherwise =
        IntStream.range(0, planned.length)
            .map(pod -> otherwise[pod] == Containers.NOWHERE ? planned[pod] : otherwise[pod])
            .toArray();
  }

  /** Workloads go from kube-scheduler's hosts to the planned ones in turn, so that gains add up. */
  List<Action<Presence>> all() {
    List<Action<Presence>> actions = new ArrayList<>();
    int[] host = otherwise.clone();
    Costs before = Costs.of(cluster.arranged(otherwise));
    for (Workload workload : arrival.absent()) {
      if (Launch.steers(workload)) {
        podsOf(workload).forEach(pod -> host[pod] = planned[pod]);
      }
      Costs after = Costs.of(cluster.arranged(host.clone()));
      actions.add(action(workload, Gains.between(before, after)));
      before = after;
    }
    return actions;
  }

  Presenter presenter(List<Shortfall> shortfalls) {
    return targets -> {
      int[] host = cluster.containers().host().clone();
      List<HostLoads.Shift> shifts = new ArrayList<>();
      for (Workload workload : arrival.absent()) {
        for (int pod : targets.contains(workload.path()) ? podsOf(workload) : List.<Integer>of()) {
          host[pod] = planned[pod];
          shifts.add(hosts.shift(workload.path(), pod, planned[pod], 1));
        }
      }
      return new Overview(
          Gains.figures(Gains.ofRunning(cluster), Gains.ofRunning(cluster.arranged(host))),
          Optional.of(hosts.loads(shifts, Optional.empty())),
          arrival.manifest().workloads().stream().map(LaunchActions::facts).toList(),
          List.of(file),
          shortfalls);
    };
  }

  private Action<Presence> action(Workload workload, Costs gain) {
    List<String> names = podsOf(workload).stream().map(pod -> hosts.name(planned[pod])).toList();
    Presence running = new Presence(true, workload, arrival.mark(), file.digest(), names, gain);
    List<Saving> gains = Gains.ofLaunch(gain);
    String how =
        Launch.steers(workload)
            ? "Its placement " + Totals.inWords(gains) + "."
            : "There is room for it, but kube-scheduler picks its hosts.";
    return new Action<>(
        new Change<>(workload.path(), running.absent(), running),
        "The manifest asks for this " + workload.kind() + ". " + how,
        gains,
        false,
        Sequencing.IN_PLACE);
  }

  private List<Integer> podsOf(Workload workload) {
    return newPods.getOrDefault(workload, List.of());
  }

  private static Facts facts(NewWorkload workload) {
    Disclosure shown = workload.disclosure();
    Stream<Facts.Fact> always =
        Stream.of(
            new Facts.Fact("Images", shown.images()),
            new Facts.Fact("Commands", shown.commands()),
            new Facts.Fact("Service account", List.of(shown.serviceAccount())),
            new Facts.Fact("Secrets", shown.secrets()));
    Stream<Facts.Fact> ifAny =
        Stream.of(
                new Facts.Fact("Environment", shown.environment()),
                new Facts.Fact("Volumes", shown.volumes()),
                new Facts.Fact("Labels", shown.labels()),
                new Facts.Fact("Annotations", shown.annotations()))
            .filter(fact -> !fact.values().isEmpty());
    return new Facts(
        workload.kind().kind() + " " + workload.path(),
        List.of(workload.path()),
        Stream.concat(always, ifAny).toList());
  }
}
