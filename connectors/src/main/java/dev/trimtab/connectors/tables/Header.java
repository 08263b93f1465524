package dev.trimtab.connectors.tables;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The row that names a table's columns, and the separator that it shows. */
record Header(long line, char separator, List<String> names) {
  private static final int MAX_LINES_ABOVE = 50;
  private static final String SEPARATORS = ",;\t|";

  /** The header is the first row that, split at some separator, names most of the columns. */
  static Header find(Path file, String start, List<Column> columns) {
    Header best =
        candidates(start)
            .filter(candidate -> !String.join("", candidate.names).isBlank())
            .min(
                Comparator.comparing((Header candidate) -> candidate.missing(columns).size())
                    .thenComparing(Header::line))
            .orElseThrow(() -> new BadInputException(file, "it is empty. " + expected(columns)));
    best.check(file, columns);
    return best;
  }

  /** The first row that names the column, or else the first with three headings or more. */
  static Optional<Header> firstWith(String start, Column column) {
    return candidates(start)
        .filter(row -> row.has(column) || row.isHeadings())
        .min(Comparator.comparing((Header row) -> !row.has(column)).thenComparing(Header::line));
  }

  /** The first row that passes, split at the separator that gives it the most cells. */
  static Optional<Header> first(String start, Predicate<Header> test) {
    return candidates(start)
        .filter(test)
        .min(Comparator.comparing(Header::line).thenComparing(row -> -row.width()));
  }

  /** Rows may differ in length: titles are shorter than the table, and {@link Row} checks data. */
  static CsvReader.CsvReaderBuilder dialect(char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .allowExtraCharsAfterClosingQuote(true);
  }

  int width() {
    return names.size();
  }

  boolean has(Column column) {
    return column.positionsIn(names).length > 0;
  }

  /** The first few. */
  List<List<String>> rowsBelow(String start) {
    return candidates(start, separator).filter(row -> row.line > line).map(Header::names).toList();
  }

  int position(Column column) {
    return column.positionsIn(names)[0];
  }

  String heading(int position) {
    return Cell.of(names.get(position)).toString();
  }

  /** Unless its first rows hold text alone. One bad cell is an error, and no reason to drop it. */
  static boolean holdsAmounts(List<List<String>> rows, int position) {
    List<String> known =
        rows.stream()
            .filter(row -> position < row.size())
            .map(row -> Cell.of(row.get(position)).toString())
            .filter(text -> !Amounts.isUnknown(text))
            .toList();
    return known.isEmpty() || known.stream().anyMatch(Amounts::isAmount);
  }

  private boolean isHeadings() {
    return names.stream().filter(name -> !name.isBlank()).count() >= 3
        && names.stream().noneMatch(name -> name.matches("(?s)\\s*\\d.*"));
  }

  private static Stream<Header> candidates(String start) {
    return SEPARATORS
        .chars()
        .boxed()
        .flatMap(separator -> candidates(start, (char) separator.intValue()));
  }

  private static Stream<Header> candidates(String start, char separator) {
    return dialect(separator).ofCsvRecord(start).stream()
        .limit(MAX_LINES_ABOVE + 1)
        .map(
            (CsvRecord row) -> new Header(row.getStartingLineNumber(), separator, row.getFields()));
  }

  private List<Column> missing(List<Column> columns) {
    return columns.stream().filter(column -> !has(column)).toList();
  }

  private void check(Path file, List<Column> columns) {
    List<Column> missing = missing(columns);
    if (missing.size() == columns.size()) {
      throw new BadInputException(
          file, line, "found no header. Save the table as CSV. " + expected(columns));
    }
    if (!missing.isEmpty()) {
      throw new BadInputException(
          file,
          line,
          "the header lacks %s. Add or rename the column. %s"
              .formatted(list(missing), expected(columns)));
    }
    for (Column column : columns) {
      if (column.positionsIn(names).length > 1) {
        throw new BadInputException(
            file, line, "the header has " + column + " twice. Remove or rename one.");
      }
    }
  }

  private static String expected(List<Column> columns) {
    return "The columns needed are " + list(columns) + ".";
  }

  private static String list(List<Column> columns) {
    return columns.stream().map(Column::toString).collect(joining(", "));
  }
}
