package dev.trimtab.connectors.kubernetes.pods;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.scheduling.LabelIndex;
import dev.trimtab.connectors.kubernetes.Footprint;
import dev.trimtab.connectors.kubernetes.KubernetesSettings;
import dev.trimtab.connectors.kubernetes.LivePod;
import dev.trimtab.connectors.kubernetes.Ref;
import dev.trimtab.connectors.kubernetes.Wishes;
import dev.trimtab.connectors.kubernetes.Workload;
import dev.trimtab.connectors.kubernetes.WorkloadKind;
import dev.trimtab.connectors.kubernetes.pods.Snapshot.Budget;
import dev.trimtab.connectors.kubernetes.pods.Storage.Mount;
import dev.trimtab.connectors.manifests.Manifest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides which pods may move, and why the others stay. */
final class Triage {
  private static final Footprint SLOT = new Footprint(Map.of("pods", 1L));

  private final Snapshot snapshot;
  private final KubernetesSettings settings;
  private final Machines machines;
  private final Quotas quotas;
  private final Map<Integer, List<Budget>> budgets = new HashMap<>();
  private final Map<String, Integer> claimUsers = new HashMap<>();
  private final Map<Ref, Optional<String>> workloadObstacles = new HashMap<>();

  private Triage(Snapshot snapshot, Machines machines, KubernetesSettings settings) {
    this.snapshot = snapshot;
    this.machines = machines;
    this.settings = settings;
    this.quotas = new Quotas(snapshot.quotas());
  }

  /** The pods on known nodes, and then the manifest's. */
  static List<Candidate> of(
      Snapshot snapshot, Machines machines, Manifest manifest, KubernetesSettings settings) {
    Triage triage = new Triage(snapshot, machines, settings);
    List<Candidate> all = triage.running();
    List<Admission.Arrival> arrivals =
        manifest.workloads().stream()
            .filter(workload -> !snapshot.workloads().containsKey(workload.ref()))
            .flatMap(workload -> snapshot.admission().arrivals(workload).stream())
            .toList();
    arrivals.forEach(arrival -> triage.countClaims(arrival.tenant()));
    arrivals.forEach(arrival -> all.add(triage.arriving(arrival)));
    return all;
  }

  private List<Candidate> running() {
    List<Tenant> tenants = snapshot.tenants();
    tenants.forEach(this::countClaims);
    LabelIndex index =
        new LabelIndex(
            tenants.stream().map(one -> Kin.placed(one.pod().labels(), one.namespace())).toList());
    for (Budget budget : snapshot.budgets()) {
      index
          .matching(budget.selector().and(Kin.within(List.of(budget.namespace()))))
          .forEach(pod -> budgets.computeIfAbsent(pod, any -> new ArrayList<>(1)).add(budget));
    }
    List<Candidate> running = new ArrayList<>();
    for (int i = 0; i < tenants.size(); i++) {
      int host = machines.indexOf(tenants.get(i).node().orElseThrow());
      if (host != Containers.NOWHERE) {
        running.add(running(tenants.get(i), host, budgets.getOrDefault(i, List.of())));
      }
    }
    return running;
  }

  private Candidate running(Tenant tenant, int host, List<Budget> covering) {
    List<Mount> mounts = mounts(tenant, Map.of());
    Workload workload = snapshot.workloads().get(tenant.pod().workload());
    if (workload == null) {
      return candidate(tenant, host, mounts, false, Optional.of(unowned(tenant.pod())));
    }
    Optional<String> stopsFirst = whyItStopsFirst(tenant, workload, mounts);
    Optional<String> whyPinned =
        outOfBounds(tenant.namespace())
            .or(() -> machines.get(host).hindrance().map("Its node %s."::formatted))
            .or(() -> unsettled(tenant.pod(), workload))
            .or(() -> workloadObstacles.computeIfAbsent(workload.ref(), any -> obstacle(workload)))
            .or(tenant::obstacle)
            .or(() -> volumeObstacle(tenant, mounts))
            .or(() -> budgetObstacle(covering))
            .or(
                () ->
                    stopsFirst
                        .filter(cause -> workload.replicas() == 1)
                        .map(
                            "It is the only replica, and would have to stop first: %s."
                                ::formatted));
    return candidate(tenant, host, mounts, stopsFirst.isEmpty(), whyPinned);
  }

  private Candidate arriving(Admission.Arrival arrival) {
    Tenant tenant = arrival.tenant();
    List<Mount> mounts = mounts(tenant, arrival.claims());
    Optional<String> whyPinned =
        Optional.of("Its namespace does not exist. Create it first.")
            .filter(missing -> !snapshot.namespaces().containsKey(tenant.namespace()))
            .or(tenant::obstacle)
            .or(() -> volumeObstacle(tenant, mounts))
            .or(() -> quotas.lack(tenant).map("It would be refused: %s."::formatted));
    if (whyPinned.isEmpty()) {
      quotas.charge(tenant);
    }
    boolean steered = tenant.pod().workload().kind().equals(WorkloadKind.DEPLOYMENT.kind());
    return candidate(tenant, Containers.NOWHERE, mounts, steered, whyPinned);
  }

  private Candidate candidate(
      Tenant tenant, int host, List<Mount> mounts, boolean makesFirst, Optional<String> whyPinned) {
    return new Candidate(
        tenant,
        host,
        tenant.requests().plus(SLOT).plus(snapshot.storage().slotsTaken(mounts)),
        mounts.stream().flatMap(mount -> mount.reach().stream()).distinct().toList(),
        makesFirst,
        whyPinned);
  }

  private static String unowned(LivePod pod) {
    if (pod.labels().containsKey(Surveyor.STAND_IN)
        && List.of("Pod", "Job").contains(pod.owner().kind())) {
      return "Trimtab is starting it for a move or a deployment.";
    }
    return switch (pod.owner().kind()) {
      case "Pod" -> "Nothing owns it, so nothing would replace it.";
      case "Node" -> "It is a static pod, which its node runs.";
      case "DaemonSet" -> "It belongs to a DaemonSet, which runs a pod on each node.";
      case "Job" -> "It belongs to a Job, whose work a move would lose.";
      default -> "Trimtab does not know how its %s would replace it.".formatted(pod.owner().kind());
    };
  }

  private Optional<String> outOfBounds(String namespace) {
    if (!settings.covers(namespace)) {
      return Optional.of("The settings leave out its namespace.");
    }
    return settings.sparesAsSystem(namespace)
        ? Optional.of("It is in a system namespace, which the settings do not name.")
        : Optional.empty();
  }

  private static Optional<String> unsettled(LivePod pod, Workload workload) {
    if (!pod.active()) {
      return Optional.of("It is being deleted.");
    } else if (!pod.ready()) {
      return Optional.of("It is not ready.");
    } else if (!pod.hindrances().isEmpty()) {
      return Optional.of("It is being resized.");
    } else if (pod.resized().isPresent()
        && !workload.template().containers().stream()
            .allMatch(container -> pod.runsWith(container.name(), container.size()))) {
      return Optional.of("It was resized in place, and its replacement would have the old size.");
    }
    return Optional.empty();
  }

  private Optional<String> obstacle(Workload workload) {
    if (workload.template().node().isPresent()) {
      return Optional.of("The template of its %s names its node.".formatted(workload.ref()));
    } else if (!workload.rolledOut()) {
      return Optional.of(
          "The %s is rolling out, or not all its pods are ready.".formatted(workload.ref()));
    }
    Map<String, String> namespace =
        Optional.ofNullable(snapshot.namespaces().get(workload.namespace()))
            .map(Snapshot.Namespace::annotations)
            .orElse(Map.of());
    return workload.standstill().or(() -> Wishes.pin(workload, namespace));
  }

  private Optional<String> volumeObstacle(Tenant tenant, List<Mount> mounts) {
    List<String> claims = tenant.claims();
    for (int i = 0; i < mounts.size(); i++) {
      Mount mount = mounts.get(i);
      if (mount.obstacle().isPresent()) {
        return mount.obstacle();
      } else if (mount.exclusive()
          && claimUsers.getOrDefault(tenant.namespace() + "/" + claims.get(i), 0) > 1) {
        return Mount.barred(claims.get(i), "serves one node, and other pods use it").obstacle();
      }
    }
    return Optional.empty();
  }

  private static Optional<String> budgetObstacle(List<Budget> covering) {
    if (covering.size() > 1) {
      return Optional.of(
          "The disruption budgets %s and %s both cover it, so Kubernetes would not evict it."
              .formatted(covering.get(0).name(), covering.get(1).name()));
    }
    return covering.stream()
        .filter(budget -> !budget.allowsOne())
        .findAny()
        .map(budget -> "The disruption budget %s allows no eviction now.".formatted(budget.name()));
  }

  private Optional<String> whyItStopsFirst(Tenant tenant, Workload workload, List<Mount> mounts) {
    if (workload.kind() != WorkloadKind.DEPLOYMENT || workload.surge() == 0) {
      return Optional.of("its %s allows no extra pod".formatted(workload.kind().kind()));
    } else if (mounts.stream().anyMatch(Mount::exclusive)) {
      return Optional.of("only one node at a time can mount its volume");
    }
    return quotas.lack(tenant);
  }

  private List<Mount> mounts(Tenant tenant, Map<String, JsonNode> toBeMade) {
    return tenant.claims().stream()
        .map(claim -> snapshot.storage().mount(tenant.namespace(), claim, toBeMade))
        .toList();
  }

  private void countClaims(Tenant tenant) {
    tenant
        .claims()
        .forEach(name -> claimUsers.merge(tenant.namespace() + "/" + name, 1, Integer::sum));
  }
}
