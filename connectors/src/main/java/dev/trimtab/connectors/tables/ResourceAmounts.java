package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.placement.model.Resource.Suffix;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/** Collects the resource columns of a table, row by row. */
final class ResourceAmounts {
  private final Table table;
  private final List<Column> columns;
  private final DoubleSupplier[] cells;
  private final DoubleStream.Builder[] amounts;
  private final List<Supplier<String>> suffixes;
  private final List<Set<String>> suffixesSeen;

  ResourceAmounts(Table table, List<Column> columns) {
    this.table = table;
    this.columns = columns;
    cells = columns.stream().map(c -> table.amounts(c, Unit.SIZE)).toArray(DoubleSupplier[]::new);
    amounts =
        columns.stream().map(c -> DoubleStream.builder()).toArray(DoubleStream.Builder[]::new);
    suffixes = columns.stream().map(table::suffixes).toList();
    suffixesSeen = columns.stream().<Set<String>>map(c -> new HashSet<>()).toList();
  }

  void addRow() {
    for (int resource = 0; resource < cells.length; resource++) {
      double amount = cells[resource].getAsDouble();
      if (Double.isNaN(amount)) {
        throw table.problem(columns.get(resource), "gives no amount. Write it, or 0 for none.");
      }
      amounts[resource].add(amount);
      if (amount > 0) {
        suffixesSeen.get(resource).add(suffixes.get(resource).get());
      }
    }
  }

  /** Those that the column's amounts are written with, the largest first. */
  List<Suffix> suffixes(int resource) {
    List<Suffix> known = new ArrayList<>();
    for (String text : suffixesSeen.get(resource)) {
      BigDecimal scale = Unit.SIZE.scale(text);
      if (scale != null) {
        known.add(new Suffix(text, scale.doubleValue()));
      }
    }
    known.sort(Comparator.comparingDouble(Suffix::units).reversed().thenComparing(Suffix::text));
    return known.isEmpty() ? List.of(Suffix.NONE) : List.copyOf(known);
  }

  /** By resource and row. */
  List<double[]> finish() {
    return List.of(amounts).stream().map(column -> column.build().toArray()).toList();
  }
}
