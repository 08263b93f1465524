package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.series.Series;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;

/** The table {@code series,timestamp,cpu_cores,memory_bytes}. */
public final class UsageFile {
  static final Column SERIES = new Column("series", "series_name", "name");
  private static final Column SERIES_OR_VM = new Column("series", "series_name", "vm", "name");
  static final Column TIME =
      new Column("timestamp", "time", "datetime", "timestamp_utc", "time_utc", "timestamp_ms");
  private static final Column CPU = new Column("cpu_cores", "cpu_usage_cores");
  private static final Column MEMORY =
      new Column("memory_bytes", "memory_usage_bytes", "mem_bytes");

  private UsageFile() {}

  /** The usage of at least one series, by name. The order of the rows makes no difference. */
  public static SortedMap<String, Usage> read(Path file) {
    return read(file, share -> {});
  }

  /** Also reports the share of the file that has been read, from 0 to 1. */
  public static SortedMap<String, Usage> read(Path file, DoubleConsumer progress) {
    SortedMap<String, Usage> usage = new TreeMap<>();
    try (Table table = Table.open(file, List.of(SERIES, TIME, CPU, MEMORY), progress)) {
      SeriesTable.read(file, table, List.of(Unit.CORES, Unit.BYTES))
          .forEach((name, columns) -> usage.put(name, new Usage(columns.get(0), columns.get(1))));
    }
    return usage;
  }

  /** CPU alone, from a file that needs no memory and may call its series VMs. */
  static SortedMap<String, Series> readCores(Path file, DoubleConsumer progress) {
    SortedMap<String, Series> cores = new TreeMap<>();
    try (Table table = Table.open(file, List.of(SERIES_OR_VM, TIME, CPU), progress)) {
      SeriesTable.read(file, table, List.of(Unit.CORES))
          .forEach((name, columns) -> cores.put(name, columns.get(0)));
    }
    return cores;
  }
}
