package dev.trimtab.connectors.tables;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from running text as a formula, with the apostrophe that means "text". */
final class Formulas {
  private static final Pattern FORMULA = Pattern.compile("'*[-=+@\t\r]");

  private Formulas() {}

  static String disarm(String text) {
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }

  static String restore(String text) {
    return text.startsWith("'") && FORMULA.matcher(text).lookingAt() ? text.substring(1) : text;
  }
}
