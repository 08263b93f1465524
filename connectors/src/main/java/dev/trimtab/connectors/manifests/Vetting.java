package dev.trimtab.connectors.manifests;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.algorithms.scheduling.Selector;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.Scheduling;
import dev.trimtab.connectors.kubernetes.WorkloadKind;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides whether one object of a manifest may be deployed. */
final class Vetting {
  private static final Pattern LABEL = Pattern.compile("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?");
  private static final Pattern NAME = Pattern.compile("[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?");
  private static final Set<String> METADATA = Set.of("name", "namespace", "labels", "annotations");

  /** As in the label steering.trimtab.dev/launch, which says what Trimtab may delete. */
  private static final String OWN_MARKS = ".trimtab.dev/";

  /** What a server has added to an object that {@code kubectl get} saved. */
  private static final List<String> STAMPS =
      List.of(
          "uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink");

  private static final List<String> STAMPED_ANNOTATIONS =
      List.of(Fields.LAST_APPLIED, "deployment.kubernetes.io/revision");

  private Vetting() {}

  static NewWorkload vet(Part object, Optional<String> usual, Predicate<String> allowed) {
    WorkloadKind kind = kind(object);
    unstamp(object);
    Schema.check(object, kind == WorkloadKind.DEPLOYMENT ? Deployment.class : StatefulSet.class);
    String name = name(object.at("metadata", "name"), NAME);
    String namespace = namespace(object.at("metadata", "namespace"), usual, allowed);
    Part spec = object.at("spec");
    Part template = spec.at("template");
    Stream.of(
            Stream.of(object, template),
            spec.at("volumeClaimTemplates").children(),
            template
                .at("spec", "volumes")
                .children()
                .map(volume -> volume.at("ephemeral", "volumeClaimTemplate")))
        .flatMap(holders -> holders)
        .forEach(holder -> checkMetadata(holder.at("metadata"), namespace));
    Baseline.check(template);
    checkScheduling(template.at("spec"));
    checkContainers(template.at("spec"));
    checkController(spec);
    ObjectNode created = (ObjectNode) object.json();
    created.withObject("/metadata").put("namespace", namespace);
    return new NewWorkload(
        kind, namespace, name, spec.at("replicas").json().asInt(1), created, Disclosure.of(object));
  }

  private static WorkloadKind kind(Part object) {
    Part kind = object.at("kind");
    String why =
        switch (kind.text()) {
          case "Deployment", "StatefulSet" -> "";
          case "" ->
              throw object.refusal(
                  "this is not a Kubernetes object, since it has no kind. Give a Deployment or a"
                      + " StatefulSet.");
          case "DaemonSet" -> "runs on every node, so there is nothing to place";
          case "Job", "CronJob" -> "runs to its end, so it has no lasting place";
          case "Pod", "ReplicaSet", "ReplicationController" -> "is better written as a Deployment";
          default -> "is not a workload that Trimtab knows";
        };
    if (!why.isEmpty()) {
      throw kind.refusal(
          "the kind %s %s. Trimtab deploys only the kinds Deployment and StatefulSet: apply this"
              + " one with kubectl, and take it out.",
          Words.brief(kind.text()), why);
    } else if (!object.at("apiVersion").text().equals("apps/v1")) {
      throw object.at("apiVersion").fault("must be apps/v1.");
    }
    return kind.text().equals("Deployment") ? WorkloadKind.DEPLOYMENT : WorkloadKind.STATEFUL_SET;
  }

  private static void unstamp(Part object) {
    remove(object, List.of("status"));
    remove(object.at("metadata"), STAMPS);
    remove(object.at("metadata", "annotations"), STAMPED_ANNOTATIONS);
    remove(object.at("spec", "template", "metadata"), STAMPS);
  }

  private static void remove(Part map, List<String> fields) {
    if (map.json() instanceof ObjectNode object) {
      object.remove(fields);
    }
  }

  private static String name(Part name, Pattern form) {
    if (!form.matcher(name.text()).matches()) {
      throw name.fault("must be a name of small letters, digits and hyphens, such as web.");
    }
    return name.text();
  }

  private static String namespace(Part given, Optional<String> usual, Predicate<String> allowed) {
    String namespace =
        given.text().isEmpty()
            ? usual.orElseThrow(() -> given.fault("is missing. Name the namespace to deploy in."))
            : given.text();
    if (!LABEL.matcher(namespace).matches() || !allowed.test(namespace)) {
      throw given.refusal(
          "the settings do not allow deploying in the namespace %s. Name one that they allow.",
          Words.brief(namespace));
    }
    return namespace;
  }

  /** An owner could have the object deleted, and a finalizer could keep it from being undone. */
  private static void checkMetadata(Part metadata, String namespace) {
    for (Part field : metadata.children().toList()) {
      if (!METADATA.contains(field.key())) {
        throw field.fault("is not for a manifest to set. Remove it.");
      }
      for (Part entry : field.children().toList()) {
        if (entry.key().contains(OWN_MARKS)) {
          throw entry.fault("is for Trimtab alone to set. Remove it.");
        }
      }
    }
    Part own = metadata.at("namespace");
    if (!own.text().isEmpty() && !own.text().equals(namespace)) {
      throw own.fault("differs from the workload's, %s. Remove it.", namespace);
    }
  }

  private static void checkScheduling(Part pod) {
    refuseIf(pod.at("nodeName"), name -> true, "goes past the scheduler and its checks");
    refuseIf(
        pod.at("schedulerName"),
        name -> !name.equals(Scheduling.DEFAULT_SCHEDULER),
        "names a scheduler whose rules Trimtab does not know");
    refuseIf(
        pod.at("priorityClassName"),
        name -> name.startsWith("system-"),
        "is for the cluster's own pods, and pushes any other out");
    if (!pod.at("schedulingGates").json().isEmpty()) {
      throw pod.at("schedulingGates").fault("keeps the pods from being scheduled. Remove it.");
    }
    String account = pod.at("serviceAccountName").text();
    refuseIf(
        pod.at("serviceAccount"),
        old -> !account.isEmpty() && !old.equals(account),
        "differs from serviceAccountName");
  }

  private static void checkContainers(Part pod) {
    if (pod.at("containers").json().isEmpty()) {
      throw pod.at("containers").fault("is missing or empty. Give at least one container.");
    } else if (!pod.at("ephemeralContainers").json().isEmpty()) {
      throw pod.at("ephemeralContainers").fault("cannot be in a template. Remove it.");
    }
    Set<String> names = new HashSet<>();
    for (Part container : PodParts.containers(pod).toList()) {
      if (!names.add(name(container.at("name"), LABEL))) {
        throw container.at("name").fault("is that of an earlier container. Rename one.");
      } else if (container.at("image").text().isBlank()) {
        throw container.at("image").fault("is missing. Name the image to run.");
      }
    }
  }

  private static void checkController(Part spec) {
    Selector selector = Scheduling.selector(spec.at("selector").json());
    if (selector.equals(Selector.EVERYTHING)
        || !selector.matches(Fields.labels(spec.at("template").json()))) {
      throw spec.at("selector").fault("must pick out the template's labels. Repeat them in it.");
    } else if (spec.at("replicas").json().asInt() < 0) {
      throw spec.at("replicas").fault("must not be negative.");
    }
    refuseIf(spec.at("paused"), "true"::equals, "keeps any pod from starting");
    // A StatefulSet takes over claims that bear its name, so these need not even be its own.
    refuseIf(
        spec.at("persistentVolumeClaimRetentionPolicy", "whenDeleted"),
        "Delete"::equals,
        "would have an undo delete the volumes and their data");
    for (Part limit : spec.at("strategy", "rollingUpdate").children().toList()) {
      if (limit.json().isTextual() && !limit.text().matches("\\d{1,9}%")) {
        throw limit.fault("must be a whole number without quotes, or a share such as 25%%.");
      }
    }
  }

  private static void refuseIf(Part part, Predicate<String> harmful, String harm) {
    if (!part.text().isEmpty() && harmful.test(part.text())) {
      throw part.fault("%s. Remove it.", harm);
    }
  }
}
