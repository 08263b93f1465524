package dev.trimtab.connectors.kubernetes.steering;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.pods.Surveyor;
import dev.trimtab.connectors.manifests.NewWorkload;
import dev.trimtab.connectors.pods.Launch;
import dev.trimtab.connectors.pods.Replicas;
import dev.trimtab.connectors.pods.Stage;
import dev.trimtab.connectors.pods.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Creates and removes one workload of a manifest. */
record Launching(Namespace namespace, Timing timing, Workload workload) {
  /** A pod is tried too, since many policies judge only pods. It writes nothing. */
  Optional<String> refusal(NewWorkload wanted) {
    KubernetesApi api = namespace.api();
    return SteeringRights.firstLacking(api, SteeringRights.TO_DEPLOY, namespace.name())
        .map(right -> "Trimtab may not %s in %s.".formatted(right, namespace.name()))
        .or(
            () ->
                Namespace.refusalOf(
                    () -> {
                      api.dryRunCreate(resource(), namespace.name(), wanted.object());
                      if (Launch.steers(workload) && wanted.replicas() > 0) {
                        JsonNode pod = StandIns.fromTemplate(wanted.object());
                        api.dryRunCreate(ApiResource.PODS, namespace.name(), pod);
                      }
                    }));
  }

  Step next(Launch launch, NewWorkload wanted, Optional<Replicas> found) {
    if (found.isPresent()) {
      return found.get().mark().equals(Optional.of(launch.mark()))
          ? settlement(launch.mark())
              .tidyUp()
              .orElseGet(() -> Step.at(standing(launch, found.get())))
          : Step.refused("A %s of this name exists already.".formatted(workload.kind()));
    }
    JsonNode object = wanted.object();
    object.withObject("/metadata/labels").put(Surveyor.LAUNCH, launch.mark());
    if (Launch.steers(workload) && !launch.hosts().isEmpty()) {
      return settlement(launch.mark()).next(object, launch.hosts());
    }
    return Step.first(
        () ->
            Namespace.refusalOf(() -> namespace.create(resource(), object))
                .<Stage>map(Stage.Refused::new)
                .orElse(new Stage.Waiting("Its pods are being created.", 1)));
  }

  void remove(String mark) {
    namespace
        .find(resource(), workload.name())
        .filter(object -> mark.equals(Fields.labels(object).get(Surveyor.LAUNCH)))
        .ifPresent(own -> namespace.delete(resource(), own));
    settlement(mark).clear();
  }

  private Settlement settlement(String mark) {
    return new Settlement(namespace, timing, workload, mark);
  }

  private Stage standing(Launch launch, Replicas found) {
    if (found.ready() < found.wanted()) {
      return new Stage.Waiting(
          "%d of %d pods are ready.".formatted(found.ready(), found.wanted()), 4 + found.ready());
    }
    List<String> vacant = new ArrayList<>(Launch.steers(workload) ? launch.hosts() : List.of());
    found.pods().forEach(pod -> pod.host().ifPresent(vacant::remove));
    return vacant.isEmpty()
        ? new Stage.Done()
        : new Stage.Missed("A pod that was planned for %s is not there.".formatted(vacant.get(0)));
  }

  /** A manifest holds no other kind. */
  private ApiResource resource() {
    return Launch.steers(workload) ? ApiResource.DEPLOYMENTS : ApiResource.STATEFUL_SETS;
  }
}
