package dev.trimtab.connectors.kubernetes;

import static dev.trimtab.connectors.kubernetes.Manifest.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.connectors.kubernetes.KubernetesApi.Patch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The API server of {@code .ci/services/kubernetes}, as its admin. Closing it cleans up. */
public final class RealKubernetes implements AutoCloseable {
  private final String kubeconfig = variable("KUBECONFIG");
  private final KubernetesApi api = new KubernetesApi(settings());
  private final List<String> namespaces = new ArrayList<>();

  public RealKubernetes() {
    // A developer's own KUBECONFIG must never be taken for the test server's.
    if (!api.server().equals(variable("TRIMTAB_KUBE_URL"))) {
      throw new IllegalStateException("KUBECONFIG does not lead to TRIMTAB_KUBE_URL");
    }
  }

  public KubernetesApi api() {
    return api;
  }

  /** The admin's login, for these namespaces or for all. */
  public KubernetesSettings settings(String... only) {
    return new KubernetesSettings(kubeconfig, null, List.of(only), null);
  }

  /** Makes a namespace whose name starts with the prefix, and returns that name. */
  public String namespace(String prefix) {
    String name = prefix + "-" + UUID.randomUUID().toString().substring(0, 8);
    api.create(ApiResource.NAMESPACES, "", json("{metadata: {name: '%s'}}", name));
    namespaces.add(name);
    return name;
  }

  public void create(String namespace, Manifest workload) {
    api.create(workload.kind().resource(), namespace, workload.toJson());
  }

  /** Creates the workloads, and waits until all their pods are ready. */
  public void run(String namespace, Manifest... workloads) {
    List.of(workloads).forEach(workload -> create(namespace, workload));
    List.of(workloads)
        .forEach(
            workload -> awaitRollout(namespace, workload.kind(), Fields.name(workload.toJson())));
  }

  public void awaitRollout(String namespace, WorkloadKind kind, String name) {
    await(
        "the rollout of " + name,
        () ->
            Workload.read(kind, api.get(kind.resource(), namespace, name).orElseThrow())
                .rolledOut());
  }

  /** The pods labelled {@code app=NAME} that are neither finished nor being deleted. */
  public List<LivePod> pods(String namespace, String workload) {
    return api
        .list(ApiResource.PODS, Query.in(namespace).withLabels("app=" + workload), LivePod::read)
        .stream()
        .filter(LivePod::active)
        .toList();
  }

  /** Marks a container of the pod as OOM-killed at that time, and restarted since. */
  public void oomKill(String namespace, String pod, String container, Instant at) {
    JsonNode status = api.get(ApiResource.PODS, namespace, pod).orElseThrow().path("status");
    for (String field : List.of("containerStatuses", "initContainerStatuses")) {
      for (JsonNode each : Fields.where(status.path(field), "name", container).toList()) {
        ObjectNode killed = (ObjectNode) each;
        killed.put("restartCount", killed.path("restartCount").asInt() + 1);
        killed.set(
            "lastState",
            json(
                "{terminated: {reason: 'OOMKilled', exitCode: 137, finishedAt: '%s'}}",
                at.truncatedTo(ChronoUnit.SECONDS)));
        ObjectNode patch = json("{}");
        patch.withObject("/status").set(field, status.path(field));
        api.patch(ApiResource.POD_STATUS, namespace, pod, Patch.MERGE, patch);
        return;
      }
    }
    throw new IllegalStateException(pod + " has no status for " + container);
  }

  /** Writes a kubeconfig that logs in as the service account, which is made if need be. */
  public Path kubeconfigOf(String namespace, String account, Path folder) {
    ApiResource accounts = ApiResource.of("", "v1", "serviceaccounts");
    ObjectNode named = json("{metadata: {name: '%s'}}", account);
    if (api.get(accounts, namespace, account).isEmpty()) {
      api.create(accounts, namespace, named);
    }
    String token = api.create(accounts.sub("token"), namespace, named).at("/status/token").asText();
    try {
      return Files.writeString(
          folder.resolve(account + ".kubeconfig"),
          """
          current-context: test
          clusters: [{name: test, cluster: {server: "%s", certificate-authority: "%s"}}]
          users: [{name: test, user: {token: "%s"}}]
          contexts: [{name: test, context: {cluster: test, user: test, namespace: %s}}]
          """
              .formatted(api.server(), variable("TRIMTAB_KUBE_CA"), token, namespace));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void await(String what, BooleanSupplier done) {
    Instant deadline = Instant.now().plusSeconds(60);
    while (!done.getAsBoolean()) {
      if (Instant.now().isAfter(deadline)) {
        throw new AssertionError("Waited a minute for " + what);
      }
      LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
    }
  }

  @Override
  public void close() {
    namespaces.forEach(name -> api.delete(ApiResource.NAMESPACES, "", name));
    namespaces.clear();
  }

  private static String variable(String name) {
    return Objects.requireNonNull(System.getenv(name), "Set " + name + ", as .ci/run does");
  }
}
