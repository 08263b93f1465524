package dev.trimtab.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.exc.InvalidFormatException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.rightsizing.Prices;
import dev.trimtab.algorithms.rightsizing.SizingPolicy;
import dev.trimtab.algorithms.spectra.QualityPolicy;
import dev.trimtab.algorithms.spectra.Telescope;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.kinds.vms.migrating.MigrationPolicy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sections of application.yml that offline commands use. */
record Settings(
    LimitPolicy limits,
    SizingPolicy rightsizing,
    MigrationPolicy migration,
    Prices prices,
    Map<String, Telescope> telescopes,
    QualityPolicy calibration) {
  private static final String SHIPPED = "/dev/trimtab/application.yml";
  private static final ObjectMapper YAML =
      YAMLMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .enable(DeserializationFeature.READ_ENUMS_USING_TO_STRING)
          .addModule(new SimpleModule().addDeserializer(Duration.class, new Durations()))
          .build();

  /** The shipped defaults, with the user's file, if any, laid over them. */
  static Settings load(@Nullable Path file) {
    Path blamed = file == null ? Path.of("application.yml") : file;
    try {
      ObjectNode merged = YAML.createObjectNode();
      try (InputStream shipped = Settings.class.getResourceAsStream(SHIPPED)) {
        layOver(merged, shipped);
      }
      if (file != null) {
        try (InputStream own = Files.newInputStream(file)) {
          layOver(merged, own);
        }
      }
      for (var section : merged.properties()) {
        Optional<String> problem = Sections.problemWith(section.getKey(), blamed.toString());
        if (problem.isPresent()) {
          throw new BadInputException(problem.get());
        }
      }
      if (!(merged.get("trimtab") instanceof ObjectNode trimtab)) {
        throw new BadInputException(blamed, "trimtab must hold sections, such as limits.");
      }
      for (var section : trimtab.properties()) {
        if (!knownToTheServer(section.getKey())) {
          throw new BadInputException(
              blamed,
              "trimtab." + section.getKey() + " is no setting. application.yml lists them all.");
        }
      }
      trimtab.retain("limits", "rightsizing", "migration", "prices", "telescopes", "calibration");
      return YAML.treeToValue(trimtab, Settings.class);
    } catch (JsonMappingException e) {
      throw new BadInputException(blamed, explain(e));
    } catch (JsonProcessingException e) {
      String cause = e.getOriginalMessage().strip();
      throw new BadInputException(blamed, e.getLocation().getLineNr(), "not valid YAML: " + cause);
    } catch (IOException e) {
      throw BadInputException.cannot("read", blamed, e);
    }
  }

  private static boolean knownToTheServer(String section) {
    return Arrays.stream(TrimtabSettings.class.getRecordComponents())
        .anyMatch(known -> known.getName().equals(section));
  }

  /** As in Spring, later documents win. Those for a profile are the server's alone. */
  private static void layOver(ObjectNode merged, InputStream yaml) throws IOException {
    try (JsonParser parser = YAML.createParser(yaml)) {
      while (parser.nextToken() != null) {
        ObjectNode document = YAML.createObjectNode();
        JsonNode written = YAML.readTree(parser);
        if (written.isArray() || !written.asText("").isEmpty()) {
          throw new JsonParseException(parser, "expected keys, such as trimtab:");
        }
        merge(document, written);
        if (document.at("/spring/config/activate").isMissingNode()) {
          merge(merged, document);
        }
      }
    }
  }

  private static void merge(ObjectNode target, JsonNode source) {
    source.properties().forEach(entry -> set(target, entry.getKey(), entry.getValue()));
  }

  /** A key with dots is a path, and an empty value changes nothing. */
  private static void set(ObjectNode target, String key, JsonNode value) {
    int dot = key.indexOf('.');
    if (dot >= 0) {
      set(section(target, key.substring(0, dot)), key.substring(dot + 1), value);
    } else if (value.isObject()) {
      merge(section(target, key), value);
    } else if (!value.asText("").isEmpty() || value.isArray()) {
      target.set(key, value);
    }
  }

  private static ObjectNode section(ObjectNode parent, String key) {
    return parent.get(key) instanceof ObjectNode existing ? existing : parent.putObject(key);
  }

  private static String explain(JsonMappingException problem) {
    String key =
        problem.getPath().stream()
            .map(JsonMappingException.Reference::getFieldName)
            .filter(Objects::nonNull)
            .collect(joining(".", "trimtab.", ""));
    if (problem instanceof UnrecognizedPropertyException unknown) {
      return key + " is no setting. Use one of " + list(unknown.getKnownPropertyIds().stream());
    }
    if (problem.getCause() instanceof IllegalArgumentException refused
        && !(problem instanceof InvalidFormatException)) {
      return key + ": " + refused.getMessage() + ".";
    }
    if (problem instanceof InvalidFormatException invalid) {
      Class<?> type = invalid.getTargetType();
      return "%s cannot be \"%s\". %s".formatted(key, invalid.getValue(), remedy(type));
    }
    return key + " has the wrong form. Write it as application.yml does.";
  }

  private static String remedy(Class<?> type) {
    if (type.isEnum()) {
      return "Use one of " + list(Arrays.stream(type.getEnumConstants()));
    }
    if (type == Duration.class) {
      return "Write a duration with its unit, like 30m, 12h or 7d.";
    }
    return type == boolean.class ? "Write true or false." : "Write a plain number.";
  }

  private static String list(Stream<?> choices) {
    return choices
        .map(choice -> choice.toString().toLowerCase(Locale.ROOT))
        .sorted()
        .collect(joining(", ", "", "."));
  }
}
