package dev.trimtab.server;

import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.engine.settings.ShippedDefaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertiesPropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.util.FileSystemUtils;
import org.springframework.web.context.support.StandardServletEnvironment;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** Settings in layers: flags, then the environment, the user's file, a preset, and the defaults. */
final class ServerSettings {
  private static final List<String> SECTIONS =
      List.of("trimtab", "server", "spring", "camunda", "management", "springdoc", "logging");

  private final Properties flags = new Properties();
  private final List<Resource> files = new ArrayList<>();

  ServerSettings(ServerOptions options) {
    // An application.yml in the current folder may be anyone's.
    flags.setProperty("spring.config.location", "");
    options.port.ifPresent(this::port);
    options.data.ifPresent(this::dataFolder);
    options.settings.ifPresent(file -> files.add(new FileSystemResource(file)));
  }

  void dataFolder(Path folder) {
    if (folder.toAbsolutePath().toString().contains(";")) {
      throw new BadInputException(folder, "the database cannot live in a path with a semicolon.");
    }
    path("trimtab.data", folder);
  }

  /** A new folder, removed once the server has stopped. */
  void temporaryDataFolder() throws IOException {
    Path folder = Files.createTempDirectory("trimtab-demo");
    SpringApplication.getShutdownHandlers()
        .add(() -> FileSystemUtils.deleteRecursively(folder.toFile()));
    dataFolder(folder);
  }

  void path(String setting, Path path) {
    flags.setProperty(setting, path.toAbsolutePath().normalize().toString());
  }

  void preset(String resource) {
    files.add(new ClassPathResource(resource, ServerSettings.class));
  }

  ConfigurableEnvironment toEnvironment() {
    ConfigurableEnvironment environment = new StandardServletEnvironment();
    environment.getPropertySources().addFirst(new PropertiesPropertySource("flags", flags));
    Stream.concat(files.stream(), Stream.of(new ClassPathResource(ShippedDefaults.RESOURCE)))
        .forEach(file -> addLayer(environment, file));
    return environment;
  }

  private void port(int port) {
    if (port < 0 || port > 65535) {
      throw new BadInputException("--port must be from 0 to 65535, got " + port + ".");
    }
    flags.setProperty("server.port", Integer.toString(port));
  }

  /** A misspelt section would leave the server on its defaults without a word. */
  private static void requireKnownSections(EnumerablePropertySource<?> layer, Resource file) {
    for (String setting : layer.getPropertyNames()) {
      if (SECTIONS.stream().noneMatch(section -> (setting + ".").startsWith(section + "."))) {
        throw new BadInputException(
            "Unknown setting in "
                + file.getFilename()
                + ": "
                + setting
                + ". The sections are "
                + SECTIONS
                + ".");
      }
    }
  }

  private static void addLayer(ConfigurableEnvironment environment, Resource file) {
    if (!file.isReadable()) {
      throw new BadInputException("Cannot read the settings " + file.getDescription() + ".");
    }
    try {
      for (PropertySource<?> layer :
          new YamlPropertySourceLoader().load(file.getDescription(), file)) {
        requireKnownSections((EnumerablePropertySource<?>) layer, file);
        environment.getPropertySources().addLast(layer);
      }
    } catch (MarkedYAMLException e) {
      // Not its message, which quotes the line, and the line may hold a password.
      throw new BadInputException(
          Path.of(String.valueOf(file.getFilename())),
          e.getProblemMark().getLine() + 1L,
          "this is not valid YAML: " + e.getProblem() + ".");
    } catch (IOException | YAMLException e) {
      throw new BadInputException(
          "Cannot read the settings " + file.getDescription() + " as YAML in UTF-8.");
    }
  }
}
