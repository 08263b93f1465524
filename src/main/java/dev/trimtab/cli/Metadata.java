package dev.trimtab.cli;

import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.connectors.tables.MetadataFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** What {@code --metadata} says of each series. */
final class Metadata {
  private Metadata() {}

  /** Nothing without a file. A file that is about other series is refused. */
  static Map<String, Map<String, String>> of(SortedSet<String> series, @Nullable Path file) {
    if (file == null) {
      return Map.of();
    }
    Map<String, Map<String, String>> metadata = MetadataFile.read(file);
    if (series.stream().noneMatch(metadata::containsKey)) {
      throw new BadInputException(
          file,
          "it names no series of the trace, such as \"%s\". Use the same names in both."
              .formatted(series.first()));
    }
    return metadata;
  }
}
