package dev.trimtab.connectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The little that Trimtab keeps of a Deployment, StatefulSet, DaemonSet or CronJob.
 *
 * @param labels its own, over those of its template
 * @param annotations likewise
 * @param selector finds its pods, and perhaps others
 * @param replicas how many pods it wants; for a CronJob, in one run
 * @param surge how many more it runs during a rollout
 * @param counts its pods, as its controller last saw them
 * @param stallsAt with so many pods down, its controller replaces no other
 * @param rolledOut whether its controller has replaced every pod, and all are ready
 * @param standstill why it has no pods to size
 * @param heldBack why a new template would not reach its pods
 * @param operator the object that it was made from
 */
public record Workload(
    WorkloadKind kind,
    String namespace,
    String name,
    Instant created,
    Map<String, String> labels,
    Map<String, String> annotations,
    String selector,
    PodSpec template,
    int replicas,
    int surge,
    Counts counts,
    int stallsAt,
    boolean rolledOut,
    Optional<String> standstill,
    Optional<String> heldBack,
    Optional<Ref> operator,
    Optional<GitOpsOwner> gitOps) {

  /** Of all its pods, those that have today's template, and those that are ready. */
  public record Counts(int all, int updated, int ready) {
    static Counts read(WorkloadKind kind, JsonNode status) {
      boolean daemons = kind == WorkloadKind.DAEMON_SET;
      return new Counts(
          status.path(daemons ? "currentNumberScheduled" : "replicas").asInt(),
          status.path(daemons ? "updatedNumberScheduled" : "updatedReplicas").asInt(),
          status.path(daemons ? "numberReady" : "readyReplicas").asInt());
    }
  }

  public static Workload read(WorkloadKind kind, JsonNode manifest) {
    Ref ref = new Ref(Fields.namespace(manifest), kind.kind(), Fields.name(manifest));
    JsonNode template = manifest.at(kind.templatePath());
    int replicas = replicas(kind, manifest);
    Counts counts = Counts.read(kind, manifest.path("status"));
    int surge = pods(manifest, "maxSurge", replicas);
    return new Workload(
        kind,
        ref.namespace(),
        ref.name(),
        Fields.time(manifest.at("/metadata/creationTimestamp")).orElse(Instant.EPOCH),
        over(Fields.labels(template), Fields.labels(manifest)),
        over(Fields.annotations(template), Fields.annotations(manifest)),
        Fields.texts(manifest.at("/spec/selector/matchLabels")).entrySet().stream()
            .map(label -> label.getKey() + "=" + label.getValue())
            .sorted()
            .collect(Collectors.joining(",")),
        PodSpec.read(template.path("spec")),
        replicas,
        surge,
        counts,
        kind == WorkloadKind.DAEMON_SET
            ? Math.max(1, surge + pods(manifest, "maxUnavailable", replicas))
            : Integer.MAX_VALUE,
        kind == WorkloadKind.CRON_JOB
            || (isObserved(manifest) && counts.equals(new Counts(replicas, replicas, replicas))),
        standstill(kind, manifest, replicas).map(state -> "The " + ref + " " + state + "."),
        heldBack(manifest).map(state -> "The " + ref + " " + state + "."),
        Ref.ownerOf(manifest),
        GitOpsOwner.of(manifest, ref));
  }

  public Ref ref() {
    return new Ref(namespace, kind.kind(), name);
  }

  /** The application that a label names, if one does. */
  public static Optional<String> application(Map<String, String> labels) {
    return Stream.of("app.kubernetes.io/part-of", "app.kubernetes.io/instance", "release", "app")
        .map(key -> labels.getOrDefault(key, ""))
        .filter(name -> !name.isEmpty())
        .findFirst();
  }

  /** How many pods may be down while it counts as whole: a large one always has a few. */
  public int mayBeDown() {
    return kind == WorkloadKind.STATEFUL_SET ? 0 : replicas / 10;
  }

  /** Helm leaves its name on each object of a release. */
  public Optional<String> helmRelease() {
    return Optional.ofNullable(annotations.get("meta.helm.sh/release-name"));
  }

  /**
   * Of namesakes the eldest keeps the name, so that a change made before the others came is safe.
   */
  boolean ownsNameAmong(List<Workload> namesakes) {
    return namesakes.stream()
        .allMatch(other -> other.kind == kind || created.isBefore(other.created));
  }

  private static int replicas(WorkloadKind kind, JsonNode manifest) {
    return switch (kind) {
      case DEPLOYMENT, STATEFUL_SET -> manifest.at("/spec/replicas").asInt(1);
      case DAEMON_SET -> manifest.at("/status/desiredNumberScheduled").asInt();
      case CRON_JOB ->
          manifest.at("/spec/suspend").asBoolean()
              ? 0
              : manifest.at("/spec/jobTemplate/spec/parallelism").asInt(1);
    };
  }

  /** Kubernetes rounds up: 25% of 10 replicas are 3 pods. */
  private static int pods(JsonNode manifest, String setting, int replicas) {
    JsonNode value = strategy(manifest).path("rollingUpdate").path(setting);
    long pods =
        value.isTextual()
            ? (Long.parseLong(value.asText().replace("%", "")) * replicas + 99) / 100
            : value.asLong();
    return (int) Math.min(pods, replicas);
  }

  /** Whether its controller has seen its latest spec. */
  public static boolean isObserved(JsonNode manifest) {
    return manifest.at("/status/observedGeneration").asLong()
        >= manifest.at("/metadata/generation").asLong();
  }

  private static Optional<String> standstill(WorkloadKind kind, JsonNode manifest, int replicas) {
    if (manifest.path("metadata").hasNonNull("deletionTimestamp")) {
      return Optional.of("is being deleted");
    } else if (replicas == 0) {
      return Optional.of(
          switch (kind) {
            case DEPLOYMENT, STATEFUL_SET -> "is scaled to zero";
            case DAEMON_SET -> "runs on no node";
            case CRON_JOB -> "is suspended";
          });
    }
    return Optional.empty();
  }

  private static Optional<String> heldBack(JsonNode manifest) {
    JsonNode strategy = strategy(manifest);
    if (manifest.at("/spec/paused").asBoolean()) {
      return Optional.of("is paused, so a new size would not reach its pods");
    } else if (strategy.path("type").asText().equals("OnDelete")) {
      return Optional.of("updates OnDelete, so a new size would not reach its pods");
    } else if (strategy.at("/rollingUpdate/partition").asInt() > 0) {
      return Optional.of("has a partition, so a new size would reach only some of its pods");
    }
    return Optional.empty();
  }

  private static JsonNode strategy(JsonNode manifest) {
    JsonNode spec = manifest.path("spec");
    return spec.path(spec.has("strategy") ? "strategy" : "updateStrategy");
  }

  private static Map<String, String> over(Map<String, String> below, Map<String, String> above) {
    Map<String, String> both = new HashMap<>(below);
    both.putAll(above);
    return Map.copyOf(both);
  }
}
