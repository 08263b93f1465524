package dev.trimtab.cli;

import java.util.Locale;

/** Counts as they stand in sentences and tables. */
final class Words {
  private Words() {}

  static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Such as "1 move" or "5,000 moves". */
  static String counted(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }
}
