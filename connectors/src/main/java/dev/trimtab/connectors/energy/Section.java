package dev.trimtab.connectors.energy;

import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.connectors.tables.Spans;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A site file's keys at one level. Every fault names the file, the line and a remedy. */
final class Section {
  private final Path file;
  private final String prefix;
  private final int line;
  private final Map<String, NodeTuple> entries = new LinkedHashMap<>();

  private Section(Path file, String prefix, MappingNode mapping) {
    this.file = file;
    this.prefix = prefix;
    line = line(mapping);
    for (NodeTuple entry : mapping.getValue()) {
      String key = entry.getKeyNode() instanceof ScalarNode name ? name.getValue() : "?";
      if (entries.put(key, entry) != null) {
        throw problem(key, "is given twice. Keep one.");
      }
    }
  }

  static Section of(Path file) {
    try (Reader text = new UnicodeReader(Files.newInputStream(file))) {
      if (new Yaml().compose(text) instanceof MappingNode root) {
        return new Section(file, "", root);
      }
      throw new BadInputException(file, "it is no site file. Begin with a line like servers: 10.");
    } catch (MarkedYAMLException e) {
      throw new BadInputException(
          file,
          e.getProblemMark().getLine() + 1,
          "this is not YAML: %s. Indent with spaces, and put quotes around a URL or a pattern."
              .formatted(e.getProblem()));
    } catch (YAMLException e) {
      throw new BadInputException(file, "it is not a YAML file of at most 3 MB, saved as UTF-8.");
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    }
  }

  /** Refuses any other key. */
  Section allowing(List<String> known) {
    for (String key : entries.keySet()) {
      if (key.matches("\\d+")) {
        throw problem(key, "is no setting. If it follows a decimal comma, write a point instead.");
      }
      if (!known.contains(key)) {
        throw problem(key, "is no setting. Use one of " + String.join(", ", known) + ".");
      }
    }
    return this;
  }

  Set<String> keys() {
    return entries.keySet();
  }

  boolean has(String key) {
    return value(key).isPresent();
  }

  Optional<Section> section(String key) {
    return value(key).map(node -> section(key, node));
  }

  /** A list of them, or one alone. */
  List<Section> sections(String key) {
    return items(key).stream().map(node -> section(key, node)).toList();
  }

  Optional<String> text(String key) {
    return value(key).map(node -> text(key, node));
  }

  /** A list of them, or one alone. */
  List<String> texts(String key) {
    return items(key).stream().map(node -> text(key, node)).toList();
  }

  /** Relative to the site file. */
  Optional<Path> path(String key) {
    try {
      return text(key).map(file::resolveSibling);
    } catch (InvalidPathException e) {
      throw problem(key, "is no path. Remove its control characters.");
    }
  }

  Optional<Double> number(String key, double least, double most) {
    return parsed(
        key,
        text -> decimal(text).filter(number -> number >= least && number <= most),
        "Write a plain number from %s to %s.".formatted(plain(least), plain(most)));
  }

  Optional<Integer> count(String key, int least, int most) {
    return parsed(
        key,
        text ->
            decimal(text)
                .filter(number -> number >= least && number <= most && number % 1 == 0)
                .map(Double::intValue),
        "Write a whole number from %d to %d.".formatted(least, most));
  }

  /** In whole seconds, up to a year. */
  Optional<Duration> span(String key, long leastSeconds) {
    return parsed(
        key,
        text ->
            Spans.parse(text)
                .filter(span -> span.toSeconds() >= leastSeconds && span.toNanosPart() == 0)
                .filter(span -> span.toDays() <= 366),
        "Write a duration from %ds to 366d with its unit, like 15m or 24h."
            .formatted(leastSeconds));
  }

  <T> Optional<T> parsed(String key, Function<String, Optional<T>> parser, String remedy) {
    return text(key)
        .map(
            text ->
                parser
                    .apply(text)
                    .orElseThrow(() -> problem(key, "cannot be \"" + text + "\". " + remedy)));
  }

  BadInputException missing(String key, String meaning) {
    return problem(key, "is missing. Give " + meaning + ".");
  }

  /** The problem is the rest of a sentence that starts with the key. */
  BadInputException problem(String key, String problem) {
    NodeTuple entry = entries.get(key);
    return new BadInputException(
        file, entry == null ? line : line(entry.getKeyNode()), prefix + key + " " + problem);
  }

  private Optional<Node> value(String key) {
    return Optional.ofNullable(entries.get(key))
        .map(NodeTuple::getValueNode)
        .filter(node -> !node.getTag().equals(Tag.NULL));
  }

  private List<Node> items(String key) {
    return value(key)
        .map(node -> node instanceof SequenceNode list ? list.getValue() : List.of(node))
        .orElse(List.of());
  }

  private Section section(String key, Node node) {
    if (node instanceof MappingNode mapping) {
      return new Section(file, prefix + key + ".", mapping);
    }
    throw problem(key, "must hold settings of its own. Write them like {KEY: VALUE}.");
  }

  private String text(String key, Node node) {
    if (node instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
      return scalar.getValue().strip();
    }
    throw problem(key, "must be one value. Put quotes around it if it has brackets.");
  }

  private static Optional<Double> decimal(String text) {
    try {
      return Optional.of(new BigDecimal(text).doubleValue());
    } catch (NumberFormatException e) {
      return Optional.empty();
    }
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  private static int line(Node node) {
    return node.getStartMark().getLine() + 1;
  }
}
