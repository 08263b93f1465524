package dev.trimtab.connectors.tables;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A cursor over the rows of a CSV file. Every fault is a {@link BadInputException}.
 *
 * <pre>{@code
 * try (Table table = Table.open(file, List.of(HOST, CPU))) {
 *   Supplier<String> host = table.names(HOST);
 *   DoubleSupplier cpu = table.amounts(CPU, Unit.CORES);
 *   while (table.next()) {
 *     capacity.put(host.get(), cpu.getAsDouble());
 *   }
 * }
 * }</pre>
 */
public final class Table implements AutoCloseable {
  private static final long MAX_LINES = 200_000_000;
  private static final int MAX_FIELD_LENGTH = 1 << 20;
  private static final String UNSETTLED =
      "is ambiguous: the point may mark decimals or thousands. Write a decimal comma, or leave the"
          + " point out.";

  private final Path file;
  private final char separator;
  private final Reader text;
  private final Row row;
  private final Iterator<Row> rows;

  /** Faults unless a later row settles them. */
  private final Map<Column, BadInputException> doubts = new LinkedHashMap<>();

  private Table(Path file, TextFile source, List<Column> columns) {
    Header header = Header.find(file, source.start(), columns);
    this.file = file;
    separator = header.separator();
    text = source.reader();
    row = new Row(file, header, columns);
    rows =
        Header.dialect(header.separator())
            .maxBufferSize(MAX_FIELD_LENGTH)
            .build(row, text)
            .iterator();
  }

  /** Opens a file that must have these columns, in any order and among any others. */
  public static Table open(Path file, List<Column> columns) {
    return open(file, columns, share -> {});
  }

  /** Also reports the share of the file that has been read, from 0 to 1, on any thread. */
  public static Table open(Path file, List<Column> columns, DoubleConsumer progress) {
    return open(file, start -> columns, progress);
  }

  /** Also opens those of the optional columns that the file has. */
  static Table open(Path file, List<Column> needed, List<Column> optional) {
    return open(
        file,
        start -> {
          Header header = Header.find(file, start, needed);
          return Stream.concat(needed.stream(), optional.stream().filter(header::has)).toList();
        },
        share -> {});
  }

  /** Opens a file whose columns are chosen from the start of its text. */
  static Table open(Path file, Function<String, List<Column>> columns, DoubleConsumer progress) {
    TextFile source = TextFile.open(file, progress);
    try {
      return new Table(file, source, columns.apply(source.start()));
    } catch (BadInputException | CsvParseException e) {
      close(file, source.reader());
      throw e instanceof BadInputException ? e : new BadInputException(file, "it is not CSV.");
    }
  }

  List<Column> columns() {
    return row.columns();
  }

  /** Moves to the next row that holds data, if there is one. */
  public boolean next() {
    try {
      while (rows.hasNext()) {
        if (rows.next().line() > MAX_LINES) {
          throw row.problem("a table may have " + MAX_LINES + " lines. Split the file.");
        }
        if (row.holdsData()) {
          return true;
        }
      }
      if (!doubts.isEmpty()) {
        throw doubts.values().iterator().next();
      }
      return false;
    } catch (UncheckedIOException e) {
      throw TextFile.unreadable(file, requireNonNull(e.getCause()));
    } catch (CsvParseException e) {
      throw row.problem("a cell runs on for a million characters. Look for an unclosed quote.");
    }
  }

  /** The current row's name, never empty. */
  public Supplier<String> names(Column column) {
    return names(column, name -> name);
  }

  /** What the current row's name stands for. The look-up must give equal names the same thing. */
  public <T> Supplier<T> names(Column column, Function<String, T> lookUp) {
    return repeating(column, written -> lookUp.apply(name(written)));
  }

  /** The same, but empty for an empty cell, and in a table that lacks this optional column. */
  Supplier<String> namesIfAny(Column column) {
    if (!columns().contains(column)) {
      return () -> "";
    }
    Cell cell = row.cell(column);
    return checked(column, () -> cell.length() == 0 ? "" : name(cell.toString()));
  }

  /** For a column in which no name comes twice, so that none is worth remembering. */
  Supplier<String> uniqueNames(Column column) {
    Cell cell = row.cell(column);
    return checked(column, () -> name(cell.toString()));
  }

  /** The current row's time, in epoch seconds. */
  public LongSupplier times(Column column) {
    Cell cell = row.cell(column);
    var times = new Times(() -> dateOrder(column));
    return () -> {
      try {
        return times.parse(cell);
      } catch (CellException e) {
        throw row.problem(column, e);
      }
    };
  }

  /**
   * The current row's amount, negative only in a signed unit; NaN if the cell is empty or says
   * "n/a".
   */
  public DoubleSupplier amounts(Column column, Unit unit) {
    Cell cell = row.cell(column);
    var amounts = new Amounts(unit, separator);
    return () -> {
      try {
        boolean wasGuessing = amounts.isGuessing();
        double amount = amounts.parse(cell);
        if (wasGuessing != amounts.isGuessing()) {
          doubts.compute(column, (same, doubt) -> wasGuessing ? null : problem(column, UNSETTLED));
        }
        return amount;
      } catch (CellException e) {
        throw row.problem(column, e);
      }
    };
  }

  /** The same, for a column in which every row needs one. */
  DoubleSupplier knownAmounts(Column column, Unit unit) {
    DoubleSupplier cell = amounts(column, unit);
    return () -> {
      double amount = cell.getAsDouble();
      if (Double.isNaN(amount)) {
        throw problem(column, "gives no amount. Write it like " + unit.example() + ".");
      }
      return amount;
    };
  }

  /** The letters after the current row's amount. */
  Supplier<String> suffixes(Column column) {
    return row.cell(column)::suffix;
  }

  long line() {
    return row.line();
  }

  /** An error about the current row. */
  public BadInputException problem(String problem) {
    return row.problem(problem);
  }

  /** An error about one of its cells. The problem is the rest of a sentence: "is too large." */
  BadInputException problem(Column column, String problem) {
    return row.problem(column, new CellException(problem));
  }

  private <T> Supplier<T> repeating(Column column, Function<String, T> parser) {
    Cell cell = row.cell(column);
    var memo = new Memo<>(parser);
    return checked(column, () -> memo.parse(cell));
  }

  private <T> Supplier<T> checked(Column column, Supplier<T> value) {
    return () -> {
      try {
        return value.get();
      } catch (CellException e) {
        throw row.problem(column, e);
      }
    };
  }

  private static String name(String written) {
    if (written.isEmpty()) {
      throw new CellException(
          "is empty. Give the row a name, or remove it if it holds units or totals.");
    }
    if (written.length() == Cell.MAX_LENGTH) {
      throw new CellException("is too long. Keep names under " + Cell.MAX_LENGTH + " characters.");
    }
    if (written.contains("\uFFFD")) {
      throw new CellException("is not UTF-8. Save the file as \"CSV UTF-8\".");
    }
    return Normalizer.normalize(Formulas.restore(written), Normalizer.Form.NFC);
  }

  /** Reads the file a second time, which a pipe does not allow. */
  Optional<Times.DateOrder> dateOrder(Column column) {
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try (Table again = open(file, row.columns())) {
      Supplier<Optional<Times.DateOrder>> shown = again.repeating(column, Times::orderShownBy);
      Optional<Times.DateOrder> order = Optional.empty();
      while (order.isEmpty() && again.next()) {
        order = shown.get();
      }
      return order;
    }
  }

  @Override
  public void close() {
    close(file, text);
  }

  private static void close(Path file, Reader text) {
    try {
      text.close();
    } catch (IOException e) {
      throw TextFile.unreadable(file, e);
    }
  }
}
