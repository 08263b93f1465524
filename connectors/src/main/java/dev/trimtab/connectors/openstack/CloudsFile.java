package dev.trimtab.connectors.openstack;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads one cloud of a clouds.yaml, and lays the secure.yaml beside it over that. */
final class CloudsFile {
  private CloudsFile() {}

  /** The cloud's options and those under its {@code auth}, in one map. */
  static Map<String, String> read(Path file, String cloud) {
    JsonNode clouds = cloudsIn(file);
    if (!clouds.has(cloud)) {
      throw new ClusterUnavailableException(
          "%s has no cloud named %s. It has: %s."
              .formatted(
                  file,
                  cloud,
                  clouds.isEmpty()
                      ? "none"
                      : clouds.propertyStream().map(Map.Entry::getKey).collect(joining(", "))));
    }
    Map<String, String> options = new HashMap<>();
    add(clouds.path(cloud), options);
    Stream.of("secure.yaml", "secure.yml")
        .map(file::resolveSibling)
        .filter(Files::exists)
        .findFirst()
        .ifPresent(secure -> add(cloudsIn(secure).path(cloud), options));
    options.computeIfPresent("cacert", (name, path) -> file.resolveSibling(path).toString());
    return options;
  }

  private static void add(JsonNode cloud, Map<String, String> options) {
    Stream.concat(cloud.propertyStream(), cloud.path("auth").propertyStream())
        .filter(option -> option.getValue().isTextual())
        .forEach(
            option -> options.put(option.getKey().replace('-', '_'), option.getValue().asText()));
  }

  /** The parser's messages quote lines, which may hold a password, so none is passed on. */
  private static JsonNode cloudsIn(Path file) {
    try (InputStream text = Files.newInputStream(file)) {
      Object document = parser().load(text);
      return Json.MAPPER.<JsonNode>valueToTree(document).path("clouds");
    } catch (IOException e) {
      throw new ClusterUnavailableException(
          file + " cannot be read. Check its path and permissions.");
    } catch (YAMLException | IllegalArgumentException e) {
      String where =
          e instanceof MarkedYAMLException marked && marked.getProblemMark() != null
              ? " at line " + (marked.getProblemMark().getLine() + 1)
              : "";
      throw new ClusterUnavailableException(
          "%s is not YAML%s. Check its indentation, and put passwords in quotes."
              .formatted(file, where));
    }
  }

  /** It reads every value as text, so that a password such as 0123 stays as it is. */
  private static Yaml parser() {
    Resolver onlyText =
        new Resolver() {
          @Override
          protected void addImplicitResolvers() {
            addImplicitResolver(Tag.MERGE, MERGE, "<");
            addImplicitResolver(Tag.NULL, NULL, "~nN\0");
            addImplicitResolver(Tag.NULL, EMPTY, null);
          }
        };
    var loading = new LoaderOptions();
    var dumping = new DumperOptions();
    return new Yaml(
        new SafeConstructor(loading), new Representer(dumping), dumping, loading, onlyText);
  }
}
