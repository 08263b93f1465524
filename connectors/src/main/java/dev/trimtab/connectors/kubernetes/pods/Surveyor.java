package dev.trimtab.connectors.kubernetes.pods;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.LivePod;
import dev.trimtab.connectors.kubernetes.Query;
import dev.trimtab.connectors.kubernetes.Right;
import dev.trimtab.connectors.kubernetes.WorkloadKind;
import dev.trimtab.connectors.manifests.Manifest;
import dev.trimtab.connectors.pods.Host;
import dev.trimtab.connectors.pods.Replicas;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads where pods run and may run. It remembers nothing and writes nothing. */
public final class Surveyor {
  /** The label of a pod that Trimtab made for one node. */
  public static final String STAND_IN = "steering.trimtab.dev/stand-in";

  /** The label of a workload that Trimtab deployed. */
  public static final String LAUNCH = "steering.trimtab.dev/launch";

  /** What it needs, in the whole cluster: any pod or budget may bear on a move. */
  public static final List<Right> RIGHTS =
      Stream.concat(
              Snapshot.LISTED.stream().map(resource -> new Right("list", resource)),
              Stream.of(ApiResource.NODES, ApiResource.DEPLOYMENTS, ApiResource.STATEFUL_SETS)
                  .map(resource -> new Right("get", resource)))
          .toList();

  private final KubernetesApi api;

  public Surveyor(KubernetesApi api) {
    this.api = api;
  }

  public Survey survey() {
    return survey(new Manifest(List.of()));
  }

  /** The manifest's pods come last, on no host. A workload that exists already adds none. */
  public Survey survey(Manifest manifest) {
    return Mapping.of(Snapshot.read(Snapshot.Lister.of(api)), manifest, api.settings());
  }

  public Optional<Host> host(String name) {
    return api.get(ApiResource.NODES, "", name).map(node -> Machine.read(node).host());
  }

  /** Empty unless it is a Deployment or a StatefulSet that exists. */
  public Optional<Replicas> find(Workload workload) {
    return Snapshot.KINDS.stream()
        .filter(kind -> kind.kind().equals(workload.kind()))
        .findAny()
        .flatMap(
            kind ->
                api.get(kind.resource(), workload.namespace(), workload.name())
                    .map(object -> replicas(kind, object)));
  }

  private Replicas replicas(WorkloadKind kind, JsonNode object) {
    var workload = dev.trimtab.connectors.kubernetes.Workload.read(kind, object);
    Query query = Query.in(workload.namespace()).withLabels(workload.selector());
    return new Replicas(
        workload.replicas(),
        api.list(ApiResource.PODS, query, LivePod::read).stream()
            .filter(pod -> pod.active() && pod.workload().equals(workload.ref()))
            .sorted(Comparator.comparing(LivePod::created).thenComparing(LivePod::name))
            .map(Surveyor::replica)
            .toList(),
        Optional.ofNullable(Fields.labels(object).get(LAUNCH)),
        object.at("/metadata/generation").asLong() > 1);
  }

  private static Replicas.Replica replica(LivePod pod) {
    int restarts = pod.statuses().values().stream().mapToInt(status -> status.restarts()).sum();
    return new Replicas.Replica(pod.name(), pod.uid(), pod.spec().node(), pod.ready(), restarts);
  }
}
