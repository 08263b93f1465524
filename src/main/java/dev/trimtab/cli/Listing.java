package dev.trimtab.cli;

import dev.trimtab.cli.Grid.Entry;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A table that may be too long to show. Only the rows that are shown are made.
 *
 * @param label what the rows are, such as "Moves"
 */
record Listing(String label, List<String> headings, int size, IntFunction<List<Entry>> row) {
  Grid first(int most) {
    return new Grid(
        headings,
        IntStream.range(0, Math.min(size, most))
            .mapToObj(index -> new Grid.Row(row.apply(index), ""))
            .toList());
  }
}
