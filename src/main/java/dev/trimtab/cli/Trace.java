package dev.trimtab.cli;

import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.rightsizing.Workload;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.connectors.tables.RequestsFile;
import dev.trimtab.connectors.tables.UsageFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The workloads that a usage file and a requests file describe, by name.
 *
 * @param end the last sample's time, from which history is measured back
 */
record Trace(List<Workload> workloads, Instant end) {
  static Trace read(Path usageFile, @Nullable Path requestsFile, @Nullable Path metadataFile) {
    Map<String, Resources> requests =
        requestsFile == null ? Map.of() : RequestsFile.read(requestsFile);
    Map<String, Usage> usage =
        Progress.during("Reading", progress -> UsageFile.read(usageFile, progress));
    long end =
        usage.values().stream()
            .flatMap(one -> Stream.of(one.cpuCores(), one.memoryBytes()))
            .filter(series -> !series.isEmpty())
            .mapToLong(series -> series.time(series.size() - 1))
            .max()
            .orElseThrow(
                () -> new BadInputException(usageFile, "no row has a value. Export it again."));

    // A series with requests and no usage stays in, so that the planner says why it is skipped.
    var names = new TreeSet<>(usage.keySet());
    names.addAll(requests.keySet());
    Map<String, Map<String, String>> metadata = Metadata.of(names, metadataFile);
    return new Trace(
        names.stream()
            .map(
                name ->
                    workload(
                        name,
                        usage.get(name),
                        requests.get(name),
                        metadata.getOrDefault(name, Map.of())))
            .toList(),
        Instant.ofEpochSecond(end));
  }

  private static Workload workload(
      String name,
      @Nullable Usage usage,
      @Nullable Resources requests,
      Map<String, String> metadata) {
    return new Workload(
        name,
        Stream.ofNullable(usage).toList(),
        1,
        Optional.ofNullable(requests).filter(set -> !set.equals(Resources.NONE)),
        Optional.empty(),
        metadata);
  }
}
