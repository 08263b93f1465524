package dev.trimtab.connectors.tables;

import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;

/** Collects the resource columns of a table, row by row. */
final class ResourceAmounts {
  private final Table table;
  private final List<Column> columns;
  private final DoubleSupplier[] cells;
  private final DoubleStream.Builder[] amounts;

  ResourceAmounts(Table table, List<Column> columns) {
    this.table = table;
    this.columns = columns;
    cells = columns.stream().map(c -> table.amounts(c, Unit.SIZE)).toArray(DoubleSupplier[]::new);
    amounts =
        columns.stream().map(c -> DoubleStream.builder()).toArray(DoubleStream.Builder[]::new);
  }

  void addRow() {
    for (int resource = 0; resource < cells.length; resource++) {
      double amount = cells[resource].getAsDouble();
      if (Double.isNaN(amount)) {
        throw table.problem(columns.get(resource), "gives no amount. Write it, or 0 for none.");
      }
      amounts[resource].add(amount);
    }
  }

  /** By resource and row. */
  List<double[]> finish() {
    return List.of(amounts).stream().map(column -> column.build().toArray()).toList();
  }
}
