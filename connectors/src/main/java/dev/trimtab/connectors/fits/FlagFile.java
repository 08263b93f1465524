package dev.trimtab.connectors.fits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.trimtab.connectors.tables.BadInputException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The channels that GBTIDL's {@code X.flag}, beside {@code X.fits}, says to blank. */
final class FlagFile {
  private static final String COLUMNS = "RECNUM,SCAN,INTNUM,PLNUM,IFNUM,FDNUM,BCHAN,ECHAN,IDSTRING";
  private static final int MAX_MB = 2;
  private static final int SCAN = 1;

  /** Both ends are included. */
  record Range(int from, int to) {}

  /**
   * The ranges that a row's record, scan, integration, polarisation, window and feed must lie in.
   */
  record Rule(List<List<Range>> selectors, List<Range> channels) {
    boolean selects(int... place) {
      for (int i = 0; i < place.length; i++) {
        if (!admits(i, place[i])) {
          return false;
        }
      }
      return true;
    }

    boolean admits(int selector, int value) {
      return selectors.get(selector).stream().anyMatch(r -> r.from() <= value && value <= r.to());
    }
  }

  private final Optional<Source> source;
  private final List<Rule> rules;

  /** Those of the pair in hand, so that a row is not held against the flags of every scan. */
  private final Map<Integer, List<Rule>> rulesByScan = new HashMap<>();

  private FlagFile(Optional<Source> source, List<Rule> rules) {
    this.source = source;
    this.rules = rules;
  }

  Optional<Source> source() {
    return source;
  }

  /** The opener also closes the file. */
  static FlagFile beside(Path data, Function<Path, Source> opener) {
    Path path = FitsFiles.flagsOf(data);
    if (!Files.isRegularFile(path) || path.equals(data)) {
      return new FlagFile(Optional.empty(), List.of());
    }
    Source source = opener.apply(path);
    if (source.size() > MAX_MB << 20) {
      throw source.problem("it is over " + MAX_MB + " MB, the limit for flags.");
    }
    var text = ByteBuffer.allocate((int) source.size());
    source.read(text, 0);
    List<Rule> rules = rules(path, new String(text.array(), ISO_8859_1).lines().toList());
    return new FlagFile(Optional.of(source), rules);
  }

  /** Blanks a row's flagged channels. */
  void apply(Row row, int integration, float[] counts) {
    if (rules.isEmpty()) {
      return;
    }
    int[] place = {
      row.record(),
      row.whole("SCAN"),
      integration,
      row.whole("PLNUM"),
      row.whole("IFNUM"),
      row.whole("FDNUM")
    };
    for (Rule rule : rulesOf(place[SCAN])) {
      if (rule.selects(place)) {
        for (Range range : rule.channels()) {
          int end = Math.min(range.to(), counts.length - 1) + 1;
          Arrays.fill(counts, Math.min(range.from(), end), end, Float.NaN);
        }
      }
    }
  }

  private List<Rule> rulesOf(int scan) {
    rulesByScan.keySet().removeIf(other -> Math.abs(other - scan) > 1);
    return rulesByScan.computeIfAbsent(
        scan, unused -> rules.stream().filter(rule -> rule.admits(SCAN, scan)).toList());
  }

  private static List<Rule> rules(Path path, List<String> lines) {
    var rules = new ArrayList<Rule>();
    boolean inFlags = false;
    for (int n = 0; n < lines.size(); n++) {
      String line = lines.get(n).trim();
      if (line.startsWith("[")) {
        inFlags = line.equalsIgnoreCase("[flags]");
      } else if (inFlags && !line.isEmpty() && !line.startsWith("#")) {
        try {
          rules.add(rule(line.split("\\|", -1)));
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
          throw new BadInputException(
              path, n + 1, "it is no flag with the fields " + COLUMNS + ". Mend or remove it.");
        }
      }
    }
    return rules;
  }

  private static Rule rule(String[] cells) {
    List<Range> firsts = ranges(cells[6]);
    List<Range> lasts = ranges(cells[7]);
    return new Rule(
        Arrays.stream(cells, 0, 6).map(FlagFile::ranges).toList(),
        IntStream.range(0, Math.max(firsts.size(), lasts.size()))
            .mapToObj(i -> new Range(firsts.get(i).from(), lasts.get(i).to()))
            .toList());
  }

  /** Reads {@code *}, or a list such as {@code 3,7:9}. */
  private static List<Range> ranges(String cell) {
    if (cell.trim().equals("*")) {
      return List.of(new Range(0, Integer.MAX_VALUE));
    }
    return Arrays.stream(cell.split(",", -1))
        .map(item -> item.split(":", -1))
        .map(ends -> new Range(index(ends[0]), index(ends[ends.length - 1])))
        .toList();
  }

  private static int index(String text) {
    return Math.max(0, Integer.parseInt(text.trim()));
  }
}
