package dev.trimtab.connectors.tables;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * Which columns of a cluster folder are resources.
 *
 * @param shared those that hosts and containers both have
 * @param unmatched the amounts that only containers have
 */
record ResourceColumns(List<Column> shared, List<String> unmatched) {
  static final int MAX_RESOURCES = 32;

  private static final Column CPU = new Column("cpu", "cpus");
  private static final Column MEMORY = new Column("memory", "mem", "ram");
  private static final List<Column> USUAL = List.of(CPU, MEMORY, new Column("disk"));

  /** What spreadsheets and data frames call the column that numbers the rows. */
  private static final Column ROW_NUMBER =
      new Column("", "id", "index", "row", "no", "nr", "Unnamed: 0");

  private record Preview(Header header, List<List<String>> rows) {
    static Preview of(Path file, Column name) {
      TextFile text = TextFile.open(file, share -> {});
      IOUtils.closeQuietly(text.reader());
      try {
        Header header = Header.find(file, text.start(), List.of(name));
        return new Preview(header, header.rowsBelow(text.start()));
      } catch (CsvParseException e) {
        throw new BadInputException(file, "it is not CSV.");
      }
    }

    boolean holdsAmounts(Column column) {
      return Header.holdsAmounts(rows, header.position(column))
          && rows.stream().anyMatch(row -> isFilled(row, header.position(column)));
    }

    private static boolean isFilled(List<String> row, int position) {
      return position < row.size() && !row.get(position).isBlank();
    }
  }

  static ResourceColumns of(Path hostsFile, Path containersFile) {
    Preview hosts = Preview.of(hostsFile, HostsFile.HOST);
    Preview containers = Preview.of(containersFile, ContainersFile.CONTAINER);
    List<Column> shared = new ArrayList<>();
    List<String> unmatched = new ArrayList<>();
    for (Column column : candidates(containers.header)) {
      if (!hosts.header.has(column)) {
        if (column.equals(CPU) || column.equals(MEMORY)) {
          throw new BadInputException(
              hostsFile,
              hosts.header.line(),
              "the header lacks %s, which containers ask for. Add or rename the column."
                  .formatted(column));
        }
        if (containers.holdsAmounts(column)) {
          unmatched.add(column.toString());
        }
      } else if (USUAL.contains(column)
          || hosts.holdsAmounts(column)
          || containers.holdsAmounts(column)) {
        shared.add(column);
      }
    }
    if (shared.isEmpty() || shared.size() > MAX_RESOURCES) {
      throw new BadInputException(
          containersFile,
          containers.header.line(),
          "it shares %d resource columns with %s. Give both files from 1 to %d, such as cpu and memory, under the same headings."
              .formatted(shared.size(), hostsFile.getFileName(), MAX_RESOURCES));
    }
    return new ResourceColumns(List.copyOf(shared), List.copyOf(unmatched));
  }

  /** In an order that the file's own does not change, so that neither does a plan. */
  private static List<Column> candidates(Header header) {
    List<Column> taken =
        Stream.of(USUAL, ContainersFile.LABELS, List.of(HostsFile.ZONE, ROW_NUMBER))
            .flatMap(List::stream)
            .toList();
    Stream<Column> others =
        IntStream.range(0, header.width())
            .mapToObj(header::heading)
            .filter(heading -> taken.stream().noneMatch(column -> column.goesBy(heading)))
            .sorted(String.CASE_INSENSITIVE_ORDER)
            .map(Column::new);
    return Stream.concat(USUAL.stream().filter(header::has), others).toList();
  }
}
