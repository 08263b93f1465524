package dev.trimtab.delegates.engine.settings;

import dev.trimtab.delegates.observations.Folders;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The folders that {@code preprocess-observation} may read and write, by name. */
public record ObservationSettings(
    @DefaultValue Map<String, String> inputs, @DefaultValue Map<String, String> outputs) {

  /** Kept apart, no result can replace an input or be taken for one. */
  public ObservationSettings {
    for (Map.Entry<String, Path> input : paths(inputs).entrySet()) {
      for (Map.Entry<String, Path> output : paths(outputs).entrySet()) {
        if (input.getKey().equals(output.getKey())
            || input.getValue().startsWith(output.getValue())
            || output.getValue().startsWith(input.getValue())) {
          throw new IllegalArgumentException(
              "inputs.%s and outputs.%s need different names, and neither may lie in the other"
                  .formatted(input.getKey(), output.getKey()));
        }
      }
    }
  }

  public Folders inputFolders() {
    return new Folders(paths(inputs));
  }

  public Folders outputFolders() {
    return new Folders(paths(outputs));
  }

  /** Both kinds, as a worker mounts them. */
  public Map<String, Path> folders() {
    Map<String, Path> all = paths(inputs);
    all.putAll(paths(outputs));
    return all;
  }

  private static Map<String, Path> paths(Map<String, String> folders) {
    Map<String, Path> paths = new HashMap<>();
    folders.forEach(
        (name, folder) -> paths.put(name, Path.of(folder).toAbsolutePath().normalize()));
    return paths;
  }
}
