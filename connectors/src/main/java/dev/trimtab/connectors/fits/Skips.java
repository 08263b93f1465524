package dev.trimtab.connectors.fits;

import static java.util.stream.Collectors.joining;

import dev.trimtab.connectors.tables.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a run leaves out, gathered by reason so that the list stays short however much it is. */
final class Skips {
  private static final int MAX_REASONS = 100;
  private static final int MAX_NAMED = 6;
  private static final int REASONS_IN_AN_ERROR = 5;

  private final Map<String, Set<String>> byReason = new LinkedHashMap<>();
  private final Map<String, Integer> lostByReason = new HashMap<>();
  private int lostUnlisted;
  private boolean overflowed;

  void add(String what, String reason) {
    if (byReason.size() == MAX_REASONS && !byReason.containsKey(reason)) {
      overflowed = true;
      return;
    }
    Set<String> named = byReason.computeIfAbsent(reason, unused -> new LinkedHashSet<>());
    if (!named.contains(what)) {
      named.add(named.size() < MAX_NAMED ? what : "and more");
    }
  }

  /** A pair, or half of one, that should have given a spectrum. */
  void lose(String what, String reason) {
    add(what, reason);
    if (byReason.containsKey(reason)) {
      lostByReason.merge(reason, 1, Integer::sum);
    } else {
      lostUnlisted++;
    }
  }

  /** A file with its problem, whose message starts with a file's name. */
  void add(Path file, BadInputException problem) {
    String words = String.valueOf(problem.getMessage());
    add(file.toString(), words.startsWith(file.toString()) ? rest(words, file) : words);
  }

  List<Skip> list() {
    var skips = new ArrayList<Skip>();
    byReason.forEach(
        (reason, named) ->
            skips.add(
                new Skip(String.join("; ", named), reason, lostByReason.getOrDefault(reason, 0))));
    if (overflowed) {
      skips.add(
          new Skip(
              "others", "only the first " + MAX_REASONS + " reasons are listed.", lostUnlisted));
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
