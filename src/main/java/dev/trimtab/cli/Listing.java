package dev.trimtab.cli;

import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.cli.Grid.Entry;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table that may be too long to show. Only the rows that are shown are made.
 *
 * @param label what the rows are, such as "Moves"
 */
record Listing(String label, List<String> headings, int size, IntFunction<List<Entry>> row) {
  private static final int MOST_PRINTED = 20;

  /** Keeps a report to a few megabytes. */
  private static final int MOST_REPORTED = 20_000;

  /** The subject heads the targets. */
  static Listing of(String label, String subject, List<Skip> skips) {
    return new Listing(
        label,
        List.of(subject, "Why"),
        skips.size(),
        i -> List.of(Entry.of(skips.get(i).target()), Entry.of(skips.get(i).reason())));
  }

  /** The layout adds the rows that are shown to the terminal. */
  void print(boolean all, Terminal terminal, Consumer<Grid> layout) {
    layout.accept(first(all ? size : MOST_PRINTED));
    if (!all && size > MOST_PRINTED) {
      terminal.line("And %s more, which --all shows.".formatted(Words.number(size - MOST_PRINTED)));
      terminal.line("");
    }
  }

  /** Those that have rows. */
  static List<Report.Section> sections(Listing... listings) {
    return Stream.of(listings).filter(one -> one.size > 0).map(Listing::section).toList();
  }

  private Report.Section section() {
    String note =
        size <= MOST_REPORTED
            ? ""
            : "These are the first %s of %s."
                .formatted(Words.number(MOST_REPORTED), Words.number(size));
    return new Report.Section(label, note, first(MOST_REPORTED));
  }

  private Grid first(int most) {
    return new Grid(
        headings,
        IntStream.range(0, Math.min(size, most))
            .mapToObj(index -> new Grid.Row(row.apply(index), ""))
            .toList());
  }
}
