package dev.trimtab.connectors.manifests;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.tables.BadInputException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value of a manifest, which knows where it was written. A missing one has its parent's line.
 *
 * @param key its name or its index in the parent
 */
@SuppressWarnings("AnnotateFormatMethod")
record Part(JsonNode json, @Nullable Part parent, String key, int line, Source source) {
  /** One document, and the line of each entry of its maps and lists. */
  static final class Source {
    private final int number;
    private final IdentityHashMap<JsonNode, Map<String, Integer>> lines = new IdentityHashMap<>();

    Source(int number) {
      this.number = number;
    }

    void note(JsonNode holder, String key, int line) {
      lines.computeIfAbsent(holder, any -> new HashMap<>()).put(key, line);
    }

    Part root(JsonNode json, int line) {
      return new Part(json, null, "", line, this);
    }

    BadInputException refusal(int line, String problem) {
      return new BadInputException(
          "Document %d of the manifest, line %d: %s".formatted(number, line, problem));
    }
  }

  Part at(String... keys) {
    Part part = this;
    for (String each : keys) {
      part = part.child(each, part.json.path(each));
    }
    return part;
  }

  /** The entries of a map or a list. */
  Stream<Part> children() {
    return json.isArray()
        ? IntStream.range(0, json.size()).mapToObj(i -> child(Integer.toString(i), json.get(i)))
        : json.propertyStream().map(field -> child(field.getKey(), field.getValue()));
  }

  boolean exists() {
    return !json.isMissingNode();
  }

  String text() {
    return json.asText();
  }

  /** The problem is a sentence that begins after this part's path. */
  BadInputException fault(String problem, Object... arguments) {
    return refusal("%s %s", path(), problem.formatted(arguments));
  }

  BadInputException refusal(String problem, Object... arguments) {
    return source.refusal(line, problem.formatted(arguments));
  }

  /** Such as {@code spec.template.spec.containers[0].image}. */
  private String path() {
    if (parent == null) {
      return "";
    }
    String above = parent.path();
    return parent.json.isArray()
        ? above + "[" + key + "]"
        : above + (above.isEmpty() ? "" : ".") + Words.brief(key);
  }

  private Part child(String name, JsonNode value) {
    int where = source.lines.getOrDefault(json, Map.of()).getOrDefault(name, line);
    return new Part(value, this, name, where, source);
  }
}
