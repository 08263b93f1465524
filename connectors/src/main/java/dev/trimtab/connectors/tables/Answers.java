package dev.trimtab.connectors.tables;

import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Reads an optional column of yes and no. An empty cell says no. */
final class Answers {
  private Answers() {}

  static BooleanSupplier of(Table table, Column column) {
    Supplier<String> answer = table.namesIfAny(column);
    return () ->
        switch (answer.get().toLowerCase(Locale.ROOT)) {
          case "yes", "true", "1" -> true;
          case "no", "false", "0", "" -> false;
          default ->
              throw table.problem(column, "is neither yes nor no. Write one, or empty the cell.");
        };
  }
}
