package dev.trimtab.connectors.manifests;

import static dev.trimtab.connectors.manifests.Words.shown;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What an approver must see of a workload, a line for each thing. No line has a character that
 * cannot be seen.
 *
 * @param images such as {@code web: nginx:1.27}; those of init containers and volumes too
 * @param commands those of probes and hooks too
 * @param environment which can change what a command does
 * @param secrets mounted or referred to, each with its use
 * @param volumes each with its source
 * @param labels the pods', by which Services and network policies pick them
 * @param annotations the pods', on which a cluster's webhooks may act
 */
public record Disclosure(
    List<String> images,
    List<String> commands,
    List<String> environment,
    String serviceAccount,
    List<String> secrets,
    List<String> volumes,
    List<String> labels,
    List<String> annotations) {
  private static final Set<String> SECRET_REFERENCES =
      Set.of("secret", "secretRef", "secretKeyRef", "nodePublishSecretRef");

  static Disclosure of(Part workload) {
    Part template = workload.at("spec", "template");
    Part pod = template.at("spec");
    List<Part> containers = PodParts.containers(pod).toList();
    List<Part> volumes = pod.at("volumes").children().toList();
    return new Disclosure(
        Stream.concat(
                lines(containers, "", one -> Stream.of(shown(one.at("image").text()))),
                lines(volumes, "volume ", one -> texts(one.at("image", "reference"))))
            .toList(),
        lines(containers, "", Disclosure::commands).toList(),
        lines(containers, "", Disclosure::environment).toList(),
        serviceAccount(pod),
        Stream.of(
                lines(volumes, "volume ", Disclosure::secrets),
                lines(containers, "environment of ", Disclosure::secrets),
                pod.at("imagePullSecrets")
                    .children()
                    .map(secret -> "pulling images: " + shown(secret.at("name").text())))
            .flatMap(Function.identity())
            .distinct()
            .toList(),
        Stream.concat(
                lines(volumes, "", volume -> Stream.of(fields(volume))),
                workload.at("spec", "volumeClaimTemplates").children().map(Disclosure::newClaim))
            .toList(),
        template.at("metadata", "labels").children().map(Disclosure::field).toList(),
        template.at("metadata", "annotations").children().map(Disclosure::field).toList());
  }

  private static Stream<String> lines(
      List<Part> holders, String prefix, Function<Part, Stream<String>> facts) {
    return holders.stream()
        .flatMap(
            holder ->
                facts
                    .apply(holder)
                    .map(fact -> prefix + shown(holder.at("name").text()) + ": " + fact));
  }

  private static Stream<String> commands(Part container) {
    String command = words(container.at("command"));
    String main =
        (command.isEmpty() ? "(the image's own)" : command) + " " + words(container.at("args"));
    return Stream.concat(
        Stream.of(main.strip()),
        PodParts.handlers(container)
            .filter(handler -> handler.at("exec").exists())
            .map(handler -> "(" + handler.key() + ") " + words(handler.at("exec", "command"))));
  }

  private static Stream<String> environment(Part container) {
    return Stream.concat(
        container.at("envFrom").children().map(source -> "all of " + fields(source)),
        container.at("env").children().map(Disclosure::variable));
  }

  private static String variable(Part variable) {
    Part source = variable.at("valueFrom");
    return shown(variable.at("name").text())
        + (source.exists() ? " from " + fields(source) : "=" + shown(variable.at("value").text()));
  }

  private static String serviceAccount(Part pod) {
    return Stream.of("serviceAccountName", "serviceAccount")
        .map(field -> pod.at(field).text())
        .filter(name -> !name.isEmpty())
        .findFirst()
        .map(Words::shown)
        .orElse("default");
  }

  /** Each kind of volume and variable has its own place for a secret's name, under a few keys. */
  private static Stream<String> secrets(Part part) {
    if (part.key().equals("secretName")) {
      return texts(part);
    }
    return Stream.concat(
        SECRET_REFERENCES.contains(part.key()) ? texts(part.at("name")) : Stream.empty(),
        part.children().flatMap(Disclosure::secrets));
  }

  private static String newClaim(Part claim) {
    return shown(claim.at("metadata", "name").text())
        + ": a claim for each replica, "
        + value(claim.at("spec"));
  }

  /** All but its name. */
  private static String fields(Part map) {
    return map.children()
        .filter(child -> !child.key().equals("name"))
        .map(Disclosure::field)
        .collect(joining(", "));
  }

  private static String field(Part field) {
    return shown(field.key()) + " " + value(field);
  }

  private static String value(Part part) {
    JsonNode json = part.json();
    if (json.isObject()) {
      return part.children().map(Disclosure::field).collect(joining(", ", "{", "}"));
    }
    return json.isArray()
        ? part.children().map(Disclosure::value).collect(joining(", ", "[", "]"))
        : shown(part.text());
  }

  private static String words(Part list) {
    return list.children().flatMap(Disclosure::texts).collect(joining(" "));
  }

  private static Stream<String> texts(Part part) {
    return part.exists() ? Stream.of(shown(part.text())) : Stream.empty();
  }
}
