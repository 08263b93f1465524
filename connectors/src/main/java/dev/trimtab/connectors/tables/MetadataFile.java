package dev.trimtab.connectors.tables;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The table {@code series,KEY,KEY,...}, whose keys are labels, the image or FITS header keys. */
public final class MetadataFile {
  private static final Column SERIES =
      new Column("series", "series_name", "container", "workload", "host", "file", "name", "id");

  private MetadataFile() {}

  /** Each series' keys and values, by its name. An empty cell is a key that the series lacks. */
  public static Map<String, Map<String, String>> read(Path file) {
    TextFile source = TextFile.open(file, share -> {});
    try (Reader text = source.reader()) {
      List<Column> keys = keys(file, Header.find(file, source.start(), List.of(SERIES)));
      List<Column> columns = Stream.concat(Stream.of(SERIES), keys.stream()).toList();
      Header header = Header.find(file, source.start(), columns);
      var metadata =
          collect(
              Header.dialect(header.separator()).build(new Row(file, header, columns), text), keys);
      if (metadata.isEmpty()) {
        throw new BadInputException(file, "it has a header but no rows. Add one for each series.");
      }
      return metadata;
    } catch (IOException e) {
      throw TextFile.unreadable(file, e);
    } catch (UncheckedIOException e) {
      throw TextFile.unreadable(file, Objects.requireNonNull(e.getCause()));
    } catch (CsvParseException e) {
      throw new BadInputException(file, "it is not CSV. Look for an unclosed quote.");
    }
  }

  private static List<Column> keys(Path file, Header header) {
    List<Column> keys =
        IntStream.range(0, header.width())
            .filter(position -> position != header.position(SERIES))
            .mapToObj(position -> heading(header.names().get(position)))
            .filter(name -> !name.isEmpty())
            .map(Column::new)
            .toList();
    if (keys.isEmpty()) {
      throw new BadInputException(
          file, header.line(), "the header has no key beside series. Add a column such as image.");
    }
    return keys;
  }

  private static String heading(String written) {
    Cell cell = new Cell();
    cell.set(written.toCharArray(), 0, written.length());
    return cell.toString();
  }

  private static Map<String, Map<String, String>> collect(Iterable<Row> rows, List<Column> keys) {
    Map<String, Map<String, String>> metadata = new TreeMap<>();
    for (Row row : rows) {
      if (row.holdsData()) {
        String series = text(row, SERIES);
        if (series.isEmpty()) {
          throw row.problem("series is empty. Give the row a name, or remove it.");
        }
        Map<String, String> values = new HashMap<>();
        keys.forEach(key -> values.put(key.toString(), text(row, key)));
        values.values().removeIf(String::isEmpty);
        Map<String, String> earlier = metadata.put(series, Map.copyOf(values));
        if (earlier != null && !earlier.equals(values)) {
          throw row.problem("an earlier row gives this series other metadata. Keep only one.");
        }
      }
    }
    return metadata;
  }

  private static String text(Row row, Column column) {
    String written = row.cell(column).toString();
    if (written.contains("\uFFFD")) {
      throw row.problem(column + " is not UTF-8. Save the file as \"CSV UTF-8\".");
    }
    return Normalizer.normalize(Formulas.restore(written), Normalizer.Form.NFC);
  }
}
