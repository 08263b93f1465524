package dev.trimtab.connectors.manifests;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.connectors.kubernetes.Fields;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.ReaderException;

/** Turns text into plain trees: aliases are spelled out, and a field set to null is left out. */
final class Documents {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final Pattern JSON_START = Pattern.compile("\\s*\\{\\s*\"");
  private static final Set<Tag> PLAIN_TAGS =
      Set.of(Tag.MAP, Tag.SEQ, Tag.STR, Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.NULL, Tag.TIMESTAMP);
  private static final String NO_BREAK_SPACE = Character.toString(0xA0);
  private static final int MAX_DEPTH = 40;
  private static final int MAX_VALUES = 200_000;
  private static final int LONGEST_NUMBER = 40;

  private final List<Part> documents = new ArrayList<>();
  private Part.Source source = new Part.Source(1);
  private int values;
  private long characters;

  private Documents() {}

  /** Those that are not empty. */
  static List<Part> read(String file) {
    String text = file.startsWith("\uFEFF") ? file.substring(1) : file;
    Documents reader = new Documents();
    if (JSON_START.matcher(text).lookingAt()) {
      reader.readJson(text);
    } else {
      reader.readYaml(text);
    }
    return reader.documents;
  }

  private void readJson(String text) {
    try (JsonParser parser = Fields.JSON.createParser(text)) {
      try {
        while (parser.nextToken() != null) {
          int line = line(parser);
          add(tree(parser, 0), line);
        }
      } catch (JsonProcessingException e) {
        throw source.refusal(
            parser.currentLocation().getLineNr(),
            "this is not JSON: %s. Check the commas, quotes and brackets."
                .formatted(Words.brief(e.getOriginalMessage().split(" \\(|: ", 2)[0])));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private JsonNode tree(JsonParser parser, int depth) throws IOException {
    count(line(parser), depth, 0);
    if (parser.isExpectedStartObjectToken()) {
      ObjectNode map = NODES.objectNode();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        int line = line(parser);
        parser.nextToken();
        put(map, key, tree(parser, depth + 1), line);
      }
      return map.removeNulls();
    } else if (parser.isExpectedStartArrayToken()) {
      ArrayNode list = NODES.arrayNode();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        source.note(list, Integer.toString(list.size()), line(parser));
        list.add(tree(parser, depth + 1));
      }
      return list;
    }
    return parser.currentToken() == JsonToken.VALUE_NULL
        ? NODES.nullNode()
        : parser.<JsonNode>readValueAsTree();
  }

  private void readYaml(String text) {
    LoaderOptions options = new LoaderOptions();
    options.setMaxAliasesForCollections(MAX_VALUES);
    options.setNestingDepthLimit(2 * MAX_DEPTH);
    try {
      for (Node document : new Yaml(options).composeAll(new StringReader(text))) {
        add(tree(document, 0), line(document));
      }
    } catch (MarkedYAMLException e) {
      throw source.refusal(
          e.getProblemMark().getLine() + 1,
          "this is not YAML: %s. %s."
              .formatted(
                  Words.brief(e.getProblem()),
                  text.contains(NO_BREAK_SPACE)
                      ? "Replace its no-break spaces with plain ones"
                      : "Check the quotes, and indent with spaces"));
    } catch (ReaderException e) {
      String before = text.substring(0, Math.max(0, text.indexOf(e.getCodePoint())));
      throw source.refusal(
          (before + ".").lines().mapToInt(line -> 1).sum(),
          "the control character U+%04X is not text. Remove it, or save the file as UTF-8."
              .formatted(e.getCodePoint()));
    } catch (YAMLException e) {
      throw source.refusal(1, "it is nested over %d deep. No workload is.".formatted(MAX_DEPTH));
    }
  }

  private JsonNode tree(Node node, int depth) {
    count(line(node), depth, node instanceof ScalarNode scalar ? scalar.getValue().length() : 0);
    if (!PLAIN_TAGS.contains(node.getTag())) {
      throw source.refusal(
          line(node),
          "the tag %s is not read. Write the value out."
              .formatted(Words.brief(node.getTag().getValue())));
    } else if (node instanceof MappingNode mapping) {
      return map(mapping, depth);
    } else if (node instanceof SequenceNode sequence) {
      ArrayNode list = NODES.arrayNode();
      for (Node item : sequence.getValue()) {
        source.note(list, Integer.toString(list.size()), line(item));
        list.add(tree(item, depth + 1));
      }
      return list;
    }
    return scalar(node.getTag(), ((ScalarNode) node).getValue());
  }

  /** A map's own fields beat those that {@code <<} merges into it, wherever they stand. */
  private ObjectNode map(MappingNode mapping, int depth) {
    ObjectNode map = NODES.objectNode();
    List<JsonNode> merged = new ArrayList<>();
    for (NodeTuple field : mapping.getValue()) {
      int line = line(field.getKeyNode());
      if (!(field.getKeyNode() instanceof ScalarNode key)) {
        throw source.refusal(
            line, "a field's name must be text. If this is a template, render it first.");
      }
      count(line, depth, key.getValue().length());
      JsonNode value = tree(field.getValueNode(), depth + 1);
      if (!key.getTag().equals(Tag.MERGE)) {
        put(map, key.getValue(), value, line);
      } else if (merged.isEmpty()) {
        merged.addAll(value.isArray() ? value.valueStream().toList() : List.of(value));
        if (!merged.stream().allMatch(JsonNode::isObject)) {
          throw source.refusal(line, "<< merges only maps. Give it an alias of one.");
        }
      } else {
        throw source.refusal(line, "<< is given twice. List both in one, as in <<: [*a, *b].");
      }
    }
    merged.forEach(other -> other.forEachEntry(map::putIfAbsent));
    return map.removeNulls();
  }

  /** As kubectl reads them: {@code yes} is true, 0644 is octal, and 12:30 and dates are text. */
  private static JsonNode scalar(Tag tag, String text) {
    if (tag.equals(Tag.NULL)) {
      return NODES.nullNode();
    } else if (tag.equals(Tag.BOOL) && text.matches("(?i)true|yes|on|false|no|off")) {
      return NODES.booleanNode(text.matches("(?i)true|yes|on"));
    } else if ((tag.equals(Tag.INT) || tag.equals(Tag.FLOAT)) && text.length() < LONGEST_NUMBER) {
      String digits = text.replace("_", "");
      try {
        return tag.equals(Tag.INT)
            ? NODES.numberNode(Long.decode(digits).longValue())
            : NODES.numberNode(new BigDecimal(digits));
      } catch (NumberFormatException e) {
        return NODES.textNode(text);
      }
    }
    return NODES.textNode(text);
  }

  private void put(ObjectNode map, String key, JsonNode value, int line) {
    if (map.replace(key, value) != null) {
      throw source.refusal(line, Words.brief(key) + " is given twice. Keep one.");
    }
    source.note(map, key, line);
  }

  private void add(JsonNode document, int line) {
    if (!document.isNull()) {
      documents.add(source.root(document, line));
      source = new Part.Source(documents.size() + 1);
    }
  }

  private void count(int line, int depth, int length) {
    characters += length;
    if (depth > MAX_DEPTH) {
      throw source.refusal(
          line, "it is nested over %d deep, or holds itself. No workload is.".formatted(MAX_DEPTH));
    } else if (++values > MAX_VALUES || characters > 2L * Manifest.MAX_BYTES) {
      throw source.refusal(
          line,
          "with its aliases spelled out, the manifest has over %d values or 2 MiB. Split it."
              .formatted(MAX_VALUES));
    }
  }

  private static int line(Node node) {
    return node.getStartMark().getLine() + 1;
  }

  private static int line(JsonParser parser) {
    return parser.currentTokenLocation().getLineNr();
  }
}
