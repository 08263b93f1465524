package dev.trimtab.server;

import dev.trimtab.cli.Sections;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.engine.settings.ShippedDefaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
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
    return toEnvironment(
        problem -> {
          throw new BadInputException(problem);
        });
  }

  /** Reports each unknown section, and goes on. */
  ConfigurableEnvironment toEnvironment(Consumer<String> problems) {
    ConfigurableEnvironment environment = new StandardServletEnvironment();
    environment.getPropertySources().addFirst(new PropertiesPropertySource("flags", flags));
    Stream.concat(files.stream(), Stream.of(new ClassPathResource(ShippedDefaults.RESOURCE)))
        .forEach(file -> addLayer(environment, file, problems));
    return environment;
  }

  private void port(int port) {
    if (port < 0 || port > 65535) {
      throw new BadInputException("--port must be from 0 to 65535, got " + port + ".");
    }
    flags.setProperty("server.port", Integer.toString(port));
  }

  private static void addLayer(
      ConfigurableEnvironment environment, Resource file, Consumer<String> problems) {
    if (!file.isReadable()) {
      throw new BadInputException("Cannot read the settings " + file.getDescription() + ".");
    }
    try {
      for (PropertySource<?> layer :
          new YamlPropertySourceLoader().load(file.getDescription(), file)) {
        Stream.of(((EnumerablePropertySource<?>) layer).getPropertyNames())
            .flatMap(key -> Sections.problemWith(key, String.valueOf(file.getFilename())).stream())
            .distinct()
            .forEach(problems);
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
