package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.series.Series;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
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

  private UsageFile() {}

  /** The usage of at least one series, by name. The order of the rows makes no difference. */
  public static SortedMap<String, Usage> read(Path file) {
    return read(file, share -> {});
  }

  /** Also reports the share of the file that has been read, from 0 to 1. */
  public static SortedMap<String, Usage> read(Path file, DoubleConsumer progress) {
    Map<String, Samples> collected = new HashMap<>();
    try (Table table = Table.open(file, List.of(SERIES, TIME, CPU, MEMORY), progress)) {
      Supplier<Samples> series = table.names(SERIES, name -> samplesOf(name, collected, table));
      LongSupplier time = table.times(TIME);
      DoubleSupplier cpu = table.amounts(CPU, Unit.CORES);
      DoubleSupplier memory = table.amounts(MEMORY, Unit.BYTES);
      double[] values = new double[2];
      while (table.next()) {
        long at = time.getAsLong();
        values[0] = cpu.getAsDouble();
        values[1] = memory.getAsDouble();
        series.get().add(at, values);
      }
    }
    if (collected.isEmpty()) {
      throw new BadInputException(file, "it has a header but no rows. Export the usage again.");
    }
    SortedMap<String, Usage> usage = new TreeMap<>();
    collected.forEach(
        (name, samples) -> {
          List<Series> columns = samples.drain();
          usage.put(name, new Usage(columns.get(0), columns.get(1)));
        });
    return usage;
  }

  private static Samples samplesOf(String name, Map<String, Samples> collected, Table table) {
    Samples samples = collected.computeIfAbsent(name, unused -> new Samples(2));
    if (collected.size() > MAX_SERIES) {
      throw table.problem("a file may have " + MAX_SERIES + " series. Split it.");
    }
    return samples;
  }
}
