package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.rightsizing.Usage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** The table {@code series,timestamp,cpu_cores,memory_bytes}. */
public final class UsageFile {
  static final Column SERIES = new Column("series", "series_name", "name");
  private static final Column TIME =
      new Column("timestamp", "time", "datetime", "timestamp_utc", "time_utc", "timestamp_ms");
  private static final Column CPU = new Column("cpu_cores", "cpu_usage_cores");
  private static final Column MEMORY =
      new Column("memory_bytes", "memory_usage_bytes", "mem_bytes");
  private static final int MAX_SERIES = 1_000_000;

  private record Collected(Samples cpu, Samples memory) {}

  private UsageFile() {}

  /** The usage of at least one series, by name. The order of the rows makes no difference. */
  public static SortedMap<String, Usage> read(Path file) {
    Map<String, Collected> collected = collect(file);
    if (collected.isEmpty()) {
      throw new BadInputException(file, "it has a header but no rows. Export the usage again.");
    }
    SortedMap<String, Usage> usage = new TreeMap<>();
    collected.forEach(
        (name, samples) ->
            usage.put(name, new Usage(samples.cpu.toSeries(), samples.memory.toSeries())));
    return usage;
  }

  private static Map<String, Collected> collect(Path file) {
    Map<String, Collected> collected = new HashMap<>();
    try (Table table = Table.open(file, List.of(SERIES, TIME, CPU, MEMORY))) {
      Supplier<Collected> series =
          table.names(
              SERIES,
              name ->
                  collected.computeIfAbsent(
                      name, unused -> new Collected(new Samples(), new Samples())));
      LongSupplier times = table.times(TIME);
      DoubleSupplier cpu = table.amounts(CPU, Unit.CORES);
      DoubleSupplier memory = table.amounts(MEMORY, Unit.BYTES);
      while (table.next()) {
        Collected samples = series.get();
        long time = times.getAsLong();
        samples.cpu.add(time, cpu.getAsDouble());
        samples.memory.add(time, memory.getAsDouble());
        if (collected.size() > MAX_SERIES) {
          throw table.problem("a file may have " + MAX_SERIES + " series. Split it.");
        }
      }
    }
    return collected;
  }
}
