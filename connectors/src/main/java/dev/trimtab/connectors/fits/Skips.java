package dev.trimtab.connectors.fits;

import static java.util.stream.Collectors.joining;

import dev.trimtab.connectors.fits.Pairing.Pair;
import dev.trimtab.connectors.tables.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a run leaves out, gathered by reason so that the list stays short however much it is. */
final class Skips {
  private static final int MAX_REASONS = 100;
  private static final int MAX_NAMED = 6;
  private static final int REASONS_IN_AN_ERROR = 5;

  /** All that is left out for one reason. */
  private static final class Group {
    /** The tunings are those of a pair of scans, and none for anything else. */
    private final Map<String, List<Tuning>> named = new LinkedHashMap<>();

    private boolean more;
    private boolean loss;

    void add(String what, List<Tuning> tunings) {
      if (named.size() < MAX_NAMED || named.containsKey(what)) {
        named.computeIfAbsent(what, unused -> new ArrayList<>()).addAll(tunings);
      } else {
        more = true;
      }
    }

    String what() {
      return named.entrySet().stream()
              .map(one -> one.getKey() + folded(one.getValue()))
              .collect(joining("; "))
          + (more ? "; and more" : "");
    }

    private static String folded(List<Tuning> tunings) {
      if (tunings.size() <= 1) {
        return tunings.isEmpty() ? "" : ", " + tunings.get(0);
      }
      List<String> windows =
          tunings.stream().map(Tuning::ifnum).distinct().sorted().map(String::valueOf).toList();
      return " (%d spectra%s)"
          .formatted(
              tunings.size(),
              windows.size() > MAX_NAMED ? "" : ", ifnum " + String.join(",", windows));
    }
  }

  private final Map<String, Group> byReason = new LinkedHashMap<>();
  private final Group unlisted = new Group();

  void add(String what, String reason, boolean loss) {
    group(reason, loss).add(what, List.of());
  }

  void add(Pair pair, String reason, boolean loss) {
    group(reason, loss).add(pair.scans(), List.of(pair.tuning()));
  }

  /** A file with its problem, whose message starts with a file's name. */
  void add(Path file, BadInputException problem, boolean loss) {
    String words = String.valueOf(problem.getMessage());
    add(file.toString(), words.startsWith(file.toString()) ? rest(words, file) : words, loss);
  }

  private Group group(String reason, boolean loss) {
    Group group =
        byReason.size() < MAX_REASONS
            ? byReason.computeIfAbsent(reason, unused -> new Group())
            : byReason.getOrDefault(reason, unlisted);
    group.loss |= loss;
    return group;
  }

  List<Skip> list() {
    var skips = new ArrayList<Skip>();
    byReason.forEach((reason, group) -> skips.add(new Skip(group.what(), reason, group.loss)));
    if (!unlisted.named.isEmpty()) {
      skips.add(
          new Skip(
              "others", "only the first " + MAX_REASONS + " reasons are listed.", unlisted.loss));
    }
    return skips;
  }

  /** The error of a run in which everything was skipped. */
  BadInputException nothingLeft(List<Path> inputs) {
    List<Skip> skips = list();
    String input = inputs.get(0) + (inputs.size() > 1 ? " and the other inputs" : "");
    if (skips.size() == 1 && skips.get(0).what().equals(input)) {
      return new BadInputException(skips.get(0).toString());
    }
    String reasons =
        skips.stream().limit(REASONS_IN_AN_ERROR).map(skip -> "\n  " + skip).collect(joining());
    int unsaid = skips.size() - REASONS_IN_AN_ERROR;
    return new BadInputException(
        input
            + ": nothing can be calibrated."
            + reasons
            + (unsaid > 0 ? "\n  and " + unsaid + " more reasons." : ""));
  }

  private static String rest(String words, Path file) {
    return words.substring(file.toString().length()).replaceFirst("^[:,] ", "");
  }
}
