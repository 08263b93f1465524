package dev.trimtab.connectors.tables;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The row that the parser has just read. Only the cells of wanted columns are kept. */
final class Row extends CsvCallbackHandler<Row> {
  private static final int MAX_QUOTED_LENGTH = 60;

  private final Path file;
  private final Header header;
  private final List<Column> columns;
  private final Cell[] cells;
  private final char[][] names;
  private final int[] slotAtPosition;
  private final int fewestFields;
  private final Cell unwanted = new Cell();
  private long line;
  private int fields;
  private int filledFields;

  Row(Path file, Header header, List<Column> columns) {
    this.file = file;
    this.header = header;
    this.columns = List.copyOf(columns);
    cells = new Cell[columns.size()];
    names = new char[columns.size()][];
    slotAtPosition = new int[header.width()];
    Arrays.fill(slotAtPosition, -1);
    for (int slot = 0; slot < cells.length; slot++) {
      int position = header.position(columns.get(slot));
      cells[slot] = new Cell();
      names[slot] = header.names().get(position).strip().toCharArray();
      slotAtPosition[position] = slot;
    }
    fewestFields = columns.stream().mapToInt(header::position).max().orElseThrow() + 1;
  }

  Cell cell(Column column) {
    return cells[columns.indexOf(column)];
  }

  List<Column> columns() {
    return columns;
  }

  long line() {
    return line;
  }

  /** False for titles, empty rows, and the header, which files joined end to end repeat. */
  boolean holdsData() {
    if (line <= header.line() || filledFields == 0 || repeatsHeader()) {
      return false;
    }
    if (fields < fewestFields) {
      throw problem(
          "the row has %d of %d cells. Complete it or remove it."
              .formatted(fields, header.width()));
    }
    if (filledFields > slotAtPosition.length) {
      throw problem(
          "the row has more cells than the header. Put quotes around any that holds \"%s\"."
              .formatted(header.separator()));
    }
    return true;
  }

  BadInputException problem(String problem) {
    return new BadInputException(file, line, problem);
  }

  BadInputException problem(Column column, CellException problem) {
    String text = quotable(cell(column).toString());
    return problem(column + (text.isEmpty() ? " " : " \"" + text + "\" ") + problem.getMessage());
  }

  /** Short enough for a message, and without anything that a terminal would obey. */
  static String quotable(String cell) {
    String text = cell.replaceAll("\\p{Cc}", " ");
    return text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text;
  }

  private boolean repeatsHeader() {
    for (int slot = 0; slot < cells.length; slot++) {
      if (!cells[slot].is(names[slot])) {
        return false;
      }
    }
    return true;
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = startingLine;
    fields = 0;
    filledFields = 0;
  }

  @Override
  protected void addField(char[] buffer, int offset, int length, boolean quoted) {
    int slot = fields < slotAtPosition.length ? slotAtPosition[fields] : -1;
    Cell cell = slot < 0 ? unwanted : cells[slot];
    cell.set(buffer, offset, offset + length);
    fields++;
    if (cell.length() > 0) {
      filledFields = fields;
    }
  }

  @Override
  protected void setComment(char[] buffer, int offset, int length) {}

  @Override
  protected void setEmpty() {}

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return fields;
  }

  @Override
  protected Row buildRecord() {
    return this;
  }
}
