package dev.trimtab.delegates.power;

import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.store.PowerReadings.Row;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** One host's stored watts, and the cores that were in use at those of the times where known. */
record Trail(Series watts, Series cores) {
  static final Trail NONE = of(List.of());

  /** From one host's rows, oldest first. */
  static Trail of(List<Row> rows) {
    List<Row> loaded = rows.stream().filter(row -> row.cores().isPresent()).toList();
    return new Trail(
        Series.of(times(rows), rows.stream().mapToDouble(Row::watts).toArray()),
        Series.of(
            times(loaded),
            loaded.stream().mapToDouble(row -> row.cores().orElseThrow()).toArray()));
  }

  Trail between(long start, long end) {
    return new Trail(watts.between(start, end), cores.between(start, end));
  }

  Trail followedBy(Trail later) {
    return new Trail(joined(watts, later.watts), joined(cores, later.cores));
  }

  private static long[] times(List<Row> rows) {
    return rows.stream().mapToLong(Row::readAt).toArray();
  }

  private static Series joined(Series first, Series second) {
    return Series.of(
        LongStream.concat(first.times(), second.times()).toArray(),
        DoubleStream.concat(Arrays.stream(first.values()), Arrays.stream(second.values()))
            .toArray());
  }
}
