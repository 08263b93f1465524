package dev.trimtab.connectors.tables;

import java.util.Arrays;

/** One column's text in the current row. It is reused, so that a row allocates nothing. */
final class Cell {
  static final int MAX_LENGTH = 1000;

  private final char[] chars = new char[MAX_LENGTH];
  private int length;

  static Cell of(String text) {
    var cell = new Cell();
    cell.set(text.toCharArray(), 0, text.length());
    return cell;
  }

  /**
   * Keeps the text without the blanks around it, or the quotes that a blank hid from the parser.
   */
  void set(char[] source, int from, int to) {
    while (from < to && isBlank(source[from])) {
      from++;
    }
    while (from < to && isBlank(source[to - 1])) {
      to--;
    }
    if (to - from >= 2 && source[from] == '"' && source[to - 1] == '"') {
      from++;
      to--;
    }
    length = Math.min(to - from, MAX_LENGTH);
    System.arraycopy(source, from, chars, 0, length);
  }

  /** Valid up to {@link #length}. */
  char[] chars() {
    return chars;
  }

  int length() {
    return length;
  }

  /** The letters that it ends with, such as the Gi of 9Gi. */
  String suffix() {
    int from = length;
    while (from > 0 && Character.isLetter(chars[from - 1])) {
      from--;
    }
    return from == length ? "" : new String(chars, from, length - from);
  }

  boolean is(char[] text) {
    return Arrays.equals(chars, 0, length, text, 0, text.length);
  }

  /** Includes no-break spaces, and the byte-order mark of a file that was appended to another. */
  private static boolean isBlank(char c) {
    return c <= ' ' || (c >= 0xA0 && (Character.isSpaceChar(c) || c == 0xFEFF));
  }

  @Override
  public String toString() {
    return new String(chars, 0, length);
  }
}
