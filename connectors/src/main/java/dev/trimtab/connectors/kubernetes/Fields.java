package dev.trimtab.connectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the fields that all kinds of object share. */
public final class Fields {
  public static final ObjectMapper JSON = new ObjectMapper();

  /** A copy of the whole manifest, which may hold secrets in its environment variables. */
  public static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

  private Fields() {}

  public static String name(JsonNode object) {
    return object.path("metadata").path("name").asText();
  }

  public static String namespace(JsonNode object) {
    return object.path("metadata").path("namespace").asText();
  }

  public static Map<String, String> labels(JsonNode object) {
    return texts(object.path("metadata").path("labels"));
  }

  public static Map<String, String> annotations(JsonNode object) {
    return texts(object.path("metadata").path("annotations"));
  }

  public static Map<String, String> texts(JsonNode map) {
    Map<String, String> texts = new HashMap<>();
    map.forEachEntry((key, value) -> texts.put(key, value.asText()));
    texts.remove(LAST_APPLIED);
    return Map.copyOf(texts);
  }

  public static Optional<Instant> time(JsonNode text) {
    return Optional.ofNullable(text.textValue()).map(Instant::parse);
  }

  /** The elements of a list whose field has this value. */
  public static Stream<JsonNode> where(JsonNode list, String field, String value) {
    return list.valueStream().filter(element -> element.path(field).asText().equals(value));
  }

  public static Optional<JsonNode> condition(JsonNode object, String type) {
    return where(object.path("status").path("conditions"), "type", type).findFirst();
  }

  public static boolean holds(JsonNode object, String condition) {
    return condition(object, condition)
        .filter(found -> found.path("status").asText().equals("True"))
        .isPresent();
  }
}
