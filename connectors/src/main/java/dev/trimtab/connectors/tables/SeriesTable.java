package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.series.Series;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Reads a table that was opened with a name, a time, and then columns of amounts. */
final class SeriesTable {
  private static final int MAX_SERIES = 1_000_000;

  private SeriesTable() {}

  /** At least one name, with a series for each unit. The order of the rows makes no difference. */
  static SortedMap<String, List<Series>> read(Path file, Table table, List<Unit> units) {
    List<Column> columns = table.columns();
    Map<String, Samples> collected = new HashMap<>();
    Supplier<Samples> series =
        table.names(columns.get(0), name -> samplesOf(name, units.size(), collected, table));
    LongSupplier time = table.times(columns.get(1));
    DoubleSupplier[] amounts = new DoubleSupplier[units.size()];
    Arrays.setAll(amounts, i -> table.amounts(columns.get(2 + i), units.get(i)));
    double[] values = new double[amounts.length];
    while (table.next()) {
      long at = time.getAsLong();
      for (int i = 0; i < values.length; i++) {
        values[i] = amounts[i].getAsDouble();
      }
      series.get().add(at, values);
    }
    if (collected.isEmpty()) {
      throw new BadInputException(file, "it has a header but no rows. Export the usage again.");
    }
    SortedMap<String, List<Series>> all = new TreeMap<>();
    collected.forEach((name, samples) -> all.put(name, samples.drain()));
    return all;
  }

  private static Samples samplesOf(
      String name, int width, Map<String, Samples> collected, Table table) {
    Samples samples = collected.computeIfAbsent(name, unused -> new Samples(width));
    if (collected.size() > MAX_SERIES) {
      throw table.problem("a file may have " + MAX_SERIES + " series. Split it.");
    }
    return samples;
  }
}
