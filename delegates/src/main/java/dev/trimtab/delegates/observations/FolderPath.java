package dev.trimtab.delegates.observations;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.trimtab.delegates.loop.Refusal;
import java.util.List;
import java.util.stream.Stream;

/**
 * A path such as {@code raw/night-1/w3.fits}, which begins with the name of a configured folder. It
 * means the same on every machine, wherever that mounts the folder.
 */
public record FolderPath(String folder, List<String> names) {
  public FolderPath {
    names = List.copyOf(names);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static FolderPath parse(String text) {
    List<String> parts =
        Stream.of(text.split("/")).filter(part -> !part.isEmpty() && !part.equals(".")).toList();
    if (text.startsWith("/") || parts.isEmpty() || parts.contains("..")) {
      throw Refusal.invalid(
          "'%s' is outside the configured folders. Begin with a folder's name, and use no '..'."
              .formatted(text));
    }
    return new FolderPath(parts.get(0), parts.subList(1, parts.size()));
  }

  public FolderPath child(String name) {
    return new FolderPath(folder, Stream.concat(names.stream(), Stream.of(name)).toList());
  }

  public FolderPath parent() {
    return new FolderPath(folder, names.subList(0, names.size() - 1));
  }

  public String name() {
    return names.isEmpty() ? folder : names.get(names.size() - 1);
  }

  @JsonValue
  @Override
  public String toString() {
    return names.isEmpty() ? folder : folder + "/" + String.join("/", names);
  }
}
