package dev.trimtab.connectors.openstack;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;

/**
 * Reads replies into records. A missing text, list or map is empty; a missing number is a fault.
 */
final class Json {
  static final ObjectMapper MAPPER = mapper();

  private Json() {}

  static <T> T as(JsonNode node, Class<T> type) {
    try {
      if (node.isObject()) {
        return MAPPER.treeToValue(node, type);
      }
    } catch (JsonProcessingException e) {
      throw strange(type.getSimpleName());
    }
    throw strange(type.getSimpleName());
  }

  static <T> List<T> list(JsonNode reply, String name, Class<T> type) {
    if (!reply.path(name).isArray()) {
      throw strange(name);
    }
    return reply.path(name).valueStream().map(node -> as(node, type)).toList();
  }

  /** Nova gives some times with a Z and some without, and all in UTC. */
  static Instant time(String text) {
    try {
      return Instant.parse(text.endsWith("Z") ? text : text + "Z");
    } catch (DateTimeParseException e) {
      throw strange("time");
    }
  }

  /** The parser's own message would quote the reply. */
  private static ClusterUnavailableException strange(String what) {
    return new ClusterUnavailableException(
        "OpenStack's reply lacks a readable \"%s\". Check that its catalogue gives the services' own addresses, and that the login has the admin role."
            .formatted(what));
  }

  private static ObjectMapper mapper() {
    var mapper =
        JsonMapper.builder()
            .addModule(new Jdk8Module())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES);
    for (Class<?> type : List.of(String.class, List.class, Map.class)) {
      mapper.withConfigOverride(
          type, it -> it.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)));
    }
    return mapper.build();
  }
}
