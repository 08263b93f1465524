package dev.trimtab.connectors.kubernetes.steering;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.pods.Surveyor;
import dev.trimtab.connectors.manifests.Manifest;
import dev.trimtab.connectors.manifests.NewWorkload;
import dev.trimtab.connectors.pods.Host;
import dev.trimtab.connectors.pods.Launch;
import dev.trimtab.connectors.pods.Move;
import dev.trimtab.connectors.pods.PodCluster;
import dev.trimtab.connectors.pods.Replicas;
import dev.trimtab.connectors.pods.Stage;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The pods of a Kubernetes cluster, read and moved. It calls nothing until it is used. */
public final class KubernetesPods implements PodCluster {
  private final KubernetesApi api;
  private final Timing timing;
  private final Surveyor surveyor;

  public KubernetesPods(KubernetesApi api, Timing timing) {
    this.api = api;
    this.timing = timing;
    this.surveyor = new Surveyor(api);
  }

  @Override
  public Survey survey() {
    return SteeringRights.pinWhereLacking(api, surveyor.survey());
  }

  @Override
  public Survey survey(String manifest) {
    return surveyor.survey(read(manifest));
  }

  @Override
  public Map<Workload, String> refusals(String manifest) {
    Map<Workload, String> refusals = new LinkedHashMap<>();
    for (NewWorkload one : read(manifest).workloads()) {
      Workload workload = Workload.of(one);
      launching(workload).refusal(one).ifPresent(reason -> refusals.put(workload, reason));
    }
    return refusals;
  }

  @Override
  public Optional<Replicas> find(Workload workload) {
    return surveyor.find(workload);
  }

  @Override
  public Optional<Host> host(String name) {
    return surveyor.host(name);
  }

  @Override
  public void setCordoned(String host, boolean cordoned) {
    ObjectNode patch = Fields.JSON.createObjectNode();
    patch.putObject("spec").put("unschedulable", cordoned);
    api.patch(ApiResource.NODES, "", host, KubernetesApi.Patch.MERGE, patch);
  }

  @Override
  public Stage look(Move move) {
    return relocation(move).next().stage();
  }

  @Override
  public Stage advance(Move move) {
    return relocation(move).next().take();
  }

  @Override
  public void abandon(Move move) {
    relocation(move).abandon();
  }

  @Override
  public Stage look(Launch launch) {
    return next(launch).stage();
  }

  @Override
  public Stage advance(Launch launch) {
    return next(launch).take();
  }

  @Override
  public void remove(Workload workload, String mark) {
    launching(workload).remove(mark);
  }

  private Relocation relocation(Move move) {
    Namespace namespace = new Namespace(api, move.workload().namespace());
    return move.steered()
        ? new Handover(namespace, timing, move)
        : new Departure(namespace, move, () -> find(move.workload()));
  }

  private Step next(Launch launch) {
    NewWorkload wanted =
        read(launch.manifest()).workloads().stream()
            .filter(one -> Workload.of(one).equals(launch.workload()))
            .findAny()
            .orElseThrow();
    return launching(launch.workload()).next(launch, wanted, find(launch.workload()));
  }

  private Launching launching(Workload workload) {
    return new Launching(new Namespace(api, workload.namespace()), timing, workload);
  }

  private static Manifest read(String vetted) {
    return Manifest.read(vetted, Optional.empty(), namespace -> true);
  }
}
