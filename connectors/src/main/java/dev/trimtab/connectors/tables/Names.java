package dev.trimtab.connectors.tables;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Numbers names from 0, in the order in which they first appear. */
final class Names {
  static final int UNKNOWN = -1;

  private static final Set<String> TOTALS =
      Set.of("total", "totals", "grand total", "subtotal", "sum");

  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> names = new ArrayList<>();

  /** The name's number, which is a new one for a new name. */
  int number(String name) {
    Integer earlier = numbers.putIfAbsent(name, names.size());
    if (earlier != null) {
      return earlier;
    }
    names.add(name);
    return names.size() - 1;
  }

  /** Numbers the name that a table's current row defines. */
  void define(Table table, Column column, String name, int most) {
    if (TOTALS.contains(name.toLowerCase(Locale.ROOT))) {
      throw table.problem(column, "looks like a row of totals. Remove the row, or rename it.");
    }
    int next = count();
    if (number(name) != next) {
      throw table.problem(column, "is on an earlier row too. Remove or rename one of them.");
    }
    if (next == most) {
      throw table.problem(
          "a cluster may have %d %ss. Split it, such as by zone.".formatted(most, column));
    }
  }

  int find(String name) {
    return numbers.getOrDefault(name, UNKNOWN);
  }

  int count() {
    return names.size();
  }

  List<String> list() {
    return Collections.unmodifiableList(names);
  }
}
