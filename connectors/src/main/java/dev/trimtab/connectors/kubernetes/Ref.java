package dev.trimtab.connectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Names a workload, or any other owner of pods. */
public record Ref(String namespace, String kind, String name) {
  /** Reads an owner reference, or an autoscaler's target. */
  static Ref read(String namespace, JsonNode reference) {
    return new Ref(namespace, reference.path("kind").asText(), reference.path("name").asText());
  }

  /** The object's controller, or else any of its owners. */
  static Optional<Ref> ownerOf(JsonNode object) {
    return object
        .path("metadata")
        .path("ownerReferences")
        .valueStream()
        .max(Comparator.comparing(owner -> owner.path("controller").asBoolean()))
        .map(owner -> read(Fields.namespace(object), owner));
  }

  /** Such as {@code shop/web}. */
  public String path() {
    return namespace + "/" + name;
  }

  /** Such as {@code shop/job:migrate}. No workload's name has a colon. */
  String pathWithKind() {
    return namespace + "/" + kind.toLowerCase(Locale.ROOT) + ":" + name;
  }

  /** Such as {@code Deployment web}. */
  @Override
  public String toString() {
    return kind + " " + name;
  }
}
