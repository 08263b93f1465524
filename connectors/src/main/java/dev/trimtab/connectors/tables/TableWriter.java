package dev.trimtab.connectors.tables;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Writes values as the rows of a table, for programs and spreadsheets. */
public final class TableWriter<T> {
  private record Field<T>(String name, boolean isNumber, Function<T, String> text) {}

  private final List<Field<T>> fields = new ArrayList<>();

  /** Adds a column of text. */
  public TableWriter<T> text(String name, Function<T, String> value) {
    fields.add(new Field<>(name, false, value));
    return this;
  }

  /** Adds a column of numbers, which are written exactly and without an exponent. */
  public TableWriter<T> number(String name, Function<T, BigDecimal> value) {
    return numberIfAny(name, value.andThen(Optional::of));
  }

  /** The same for whole numbers. */
  public TableWriter<T> whole(String name, ToLongFunction<T> value) {
    fields.add(new Field<>(name, true, row -> Long.toString(value.applyAsLong(row))));
    return this;
  }

  /** The same where a row may have no number: its cell is empty, or null in JSON. */
  public TableWriter<T> numberIfAny(String name, Function<T, Optional<BigDecimal>> value) {
    Function<T, String> text =
        row -> value.apply(row).map(n -> n.stripTrailingZeros().toPlainString()).orElse("");
    fields.add(new Field<>(name, true, text));
    return this;
  }

  /** Writes the header, even if there are no rows, and closes the writer. */
  public void writeCsv(Iterable<T> rows, Writer out) throws IOException {
    try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
      csv.writeRecord(fields.stream().map(Field::name).toList());
      for (T row : rows) {
        List<String> cells = new ArrayList<>();
        for (Field<T> field : fields) {
          String text = field.text.apply(row);
          cells.add(field.isNumber ? text : Formulas.disarm(text));
        }
        csv.writeRecord(cells);
      }
    }
  }

  /** Writes an array with an object for each row, and closes the writer. */
  public void writeJson(Iterable<T> rows, Writer out) throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter()) {
      json.writeStartArray();
      for (T row : rows) {
        json.writeStartObject();
        for (Field<T> field : fields) {
          json.writeFieldName(field.name);
          String text = field.text.apply(row);
          if (!field.isNumber) {
            json.writeString(text);
          } else if (text.isEmpty()) {
            json.writeNull();
          } else {
            json.writeNumber(text);
          }
        }
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeRaw('\n');
    }
  }
}
