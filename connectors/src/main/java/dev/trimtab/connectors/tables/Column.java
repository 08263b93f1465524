package dev.trimtab.connectors.tables;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A column that a format needs, with the other names that it goes by. */
public final class Column {
  private static final Pattern DECORATION = Pattern.compile("[^\\p{L}\\p{N}%]");

  private final String name;
  private final List<String> spellings;

  /** Earlier names win where a file has several of them. */
  public Column(String name, String... otherNames) {
    this.name = name;
    this.spellings =
        Stream.concat(Stream.of(name), Stream.of(otherNames)).map(Column::bare).toList();
  }

  /** The positions of the cells that name this column. "CPU (cores)" names cpu_cores. */
  int[] positionsIn(List<String> cells) {
    List<String> names = cells.stream().map(Column::bare).toList();
    for (String spelling : spellings) {
      if (names.contains(spelling)) {
        return IntStream.range(0, names.size())
            .filter(i -> names.get(i).equals(spelling))
            .toArray();
      }
    }
    return new int[0];
  }

  boolean goesBy(String heading) {
    return spellings.contains(bare(heading));
  }

  static String bare(String name) {
    return DECORATION.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return name;
  }
}
