package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.series.Series;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.DoubleConsumer;

/**
 * A table of a name, a time and any numeric columns.
 *
 * @param columns the numeric ones, as the file heads them
 * @param series by name, one for each column
 * @param leftOut the columns that hold no amounts
 */
public record TraceFile(
    List<String> columns, SortedMap<String, List<Series>> series, List<String> leftOut) {
  private static final Column NAME =
      new Column(
          "series", "series_name", "name", "host", "container", "workload", "vm", "node", "id");
  private static final String LAYOUT =
      "a name, a time and then numbers, as in host,timestamp,watts";

  /** Reports the share of the file that has been read, from 0 to 1. */
  public static TraceFile read(Path file, DoubleConsumer progress) {
    List<String> numeric = new ArrayList<>();
    List<String> leftOut = new ArrayList<>();
    try (Table table =
        Table.open(file, start -> columns(file, start, numeric, leftOut), progress)) {
      List<Unit> units = numeric.stream().map(TraceFile::unitOf).toList();
      return new TraceFile(numeric, SeriesTable.read(file, table, units), leftOut);
    }
  }

  /**
   * Reads a time as a file may spell it.
   *
   * @param what names the text in an error
   */
  public static Instant time(String what, String text) {
    try {
      return Instant.ofEpochSecond(new Times(Optional::empty).parse(Cell.of(text)));
    } catch (CellException e) {
      throw new BadInputException(what + " \"" + text + "\" " + e.getMessage());
    }
  }

  /** The name and the time go by their usual headings, or else are the first two columns. */
  private static List<Column> columns(
      Path file, String start, List<String> numeric, List<String> leftOut) {
    Header header =
        Header.firstWith(start, UsageFile.TIME)
            .orElseThrow(
                () ->
                    new BadInputException(
                        file, "found no header. Save it as CSV with " + LAYOUT + "."));
    int time = header.has(UsageFile.TIME) ? header.position(UsageFile.TIME) : 1;
    int name = header.has(NAME) ? header.position(NAME) : time - 1;
    if (name < 0 || name == time || header.heading(name).isEmpty()) {
      throw new BadInputException(
          file, header.line(), "no column names the series. Add one: a trace has " + LAYOUT + ".");
    }
    List<List<String>> rows = header.rowsBelow(start);
    for (int i = 0; i < header.width(); i++) {
      if (i != name && i != time && !header.heading(i).isEmpty()) {
        (Header.holdsAmounts(rows, i) ? numeric : leftOut).add(header.heading(i));
      }
    }
    if (numeric.isEmpty()) {
      throw new BadInputException(
          file, header.line(), "no column holds amounts of 0 or more. A trace has " + LAYOUT + ".");
    }
    List<String> headings = new ArrayList<>(List.of(header.heading(name), header.heading(time)));
    headings.addAll(numeric);
    return headings.stream().map(Column::new).toList();
  }

  private static Unit unitOf(String heading) {
    String words = heading.toLowerCase(Locale.ROOT);
    return words.contains("bytes") ? Unit.BYTES : words.contains("cores") ? Unit.CORES : Unit.ANY;
  }
}
