package dev.trimtab.connectors.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells out lists such as gpu7,node[08-10,12]. */
final class HostList {
  private static final Pattern ENTRY = Pattern.compile("(?:[^,\\[]++|\\[[^\\]]*+])++");
  private static final Pattern RANGES = Pattern.compile("([^\\[]*)\\[([^\\]]*)](.*)");

  private HostList() {}

  static List<String> expand(String list) {
    List<String> names = new ArrayList<>();
    ENTRY.matcher(list).results().map(MatchResult::group).forEach(entry -> add(entry, names));
    return List.copyOf(names);
  }

  private static void add(String entry, List<String> names) {
    Matcher parts = RANGES.matcher(entry);
    if (!parts.matches()) {
      names.add(entry);
      return;
    }
    for (String range : parts.group(2).split(",", -1)) {
      String[] ends = range.split("-", 2);
      int last = Integer.parseInt(ends[ends.length - 1]);
      for (int number = Integer.parseInt(ends[0]); number <= last; number++) {
        String digits = String.valueOf(number);
        String zeros = "0".repeat(Math.max(0, ends[0].length() - digits.length()));
        add(parts.group(1) + zeros + digits + parts.group(3), names);
      }
    }
  }
}
