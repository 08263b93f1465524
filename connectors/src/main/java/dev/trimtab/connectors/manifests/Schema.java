package dev.trimtab.connectors.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toUnmodifiableMap;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.Quantities;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Holds an object to the fields and types of Kubernetes' own model. A field that is unknown here
 * could mean anything to a cluster, and could be neither vetted nor shown.
 */
final class Schema {
  private static final Map<JavaType, Map<String, JavaType>> FIELDS = new ConcurrentHashMap<>();

  private Schema() {}

  static void check(Part object, Class<?> model) {
    check(object, Fields.JSON.constructType(model));
  }

  private static void check(Part part, JavaType type) {
    JsonNode json = part.json();
    if (type.hasRawClass(String.class)) {
      expect(part, json.isTextual(), "text. Put it in quotes");
      // Half of a surrogate pair would be shown as written, but stored and sent as "?".
      expect(part, UTF_8.newEncoder().canEncode(part.text()), "valid Unicode. Check its escapes");
    } else if (type.hasRawClass(Boolean.class)) {
      expect(part, json.isBoolean(), "true or false, without quotes");
    } else if (type.hasRawClass(Integer.class) || type.hasRawClass(Long.class)) {
      boolean fits =
          type.hasRawClass(Long.class) ? json.canConvertToLong() : json.canConvertToInt();
      expect(part, json.isIntegralNumber() && fits, "a whole number in range, without quotes");
    } else if (type.hasRawClass(IntOrString.class)) {
      expect(part, json.isIntegralNumber() || json.isTextual(), "a whole number or text");
    } else if (type.hasRawClass(Quantity.class)) {
      expect(part, Quantities.isQuantity(part.text()), "an amount such as 250m or 512Mi");
    } else if (type.isContainerType()) {
      boolean list = type.isCollectionLikeType();
      expect(part, list ? json.isArray() : json.isObject(), list ? "a list" : "a map");
      part.children().forEach(child -> check(child, type.getContentType()));
    } else {
      expect(part, json.isObject(), "a map of fields");
      Map<String, JavaType> fields = FIELDS.computeIfAbsent(type, Schema::fields);
      part.children().forEach(child -> check(child, typeOf(child, fields)));
    }
  }

  private static JavaType typeOf(Part field, Map<String, JavaType> known) {
    JavaType type = known.get(field.key());
    if (type == null) {
      throw field.fault(
          "is not a field that Trimtab knows there. %s.",
          known.keySet().stream()
              .filter(field.key()::equalsIgnoreCase)
              .findAny()
              .map("Write it as "::concat)
              .orElse("Check its spelling and indentation"));
    }
    return type;
  }

  private static Map<String, JavaType> fields(JavaType type) {
    return Fields.JSON.getSerializationConfig().introspect(type).findProperties().stream()
        .collect(
            toUnmodifiableMap(
                BeanPropertyDefinition::getName, BeanPropertyDefinition::getPrimaryType));
  }

  private static void expect(Part part, boolean holds, String what) {
    if (!holds) {
      throw part.fault("must be %s.", what);
    }
  }
}
