package dev.trimtab.connectors.fits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;

/**
 * A column of a binary table, and how its values are stored.
 *
 * @param type the letter of its TFORM
 * @param scale with {@code zero}, turns a stored number into the value meant
 */
record Field(String name, char type, int count, String unit, double scale, double zero) {
  static Field text(String name, int length) {
    return new Field(name, 'A', Math.max(length, 1), "", 1, 0);
  }

  static Field real(String name, String unit) {
    return new Field(name, 'D', 1, unit, 1, 0);
  }

  static Field whole(String name) {
    return new Field(name, 'J', 1, "", 1, 0);
  }

  static Field spectrum(int channels, String unit) {
    return new Field("DATA", 'E', channels, unit, 1, 0);
  }

  Field named(String other) {
    return new Field(other, type, count, unit, scale, zero);
  }

  String form() {
    return count + String.valueOf(type);
  }

  long width() {
    return switch (type) {
      case 'X' -> (count + 7L) / 8;
      case 'I' -> 2L * count;
      case 'J', 'E' -> 4L * count;
      case 'K', 'D', 'C', 'P' -> 8L * count;
      case 'M', 'Q' -> 16L * count;
      default -> count;
    };
  }

  boolean isText() {
    return type == 'A';
  }

  boolean isNumber() {
    return "BIJKED".indexOf(type) >= 0;
  }

  boolean isScaled() {
    return scale != 1 || zero != 0;
  }

  /** Whether its values lie outside the rows, in the table's heap. */
  boolean isVariable() {
    return type == 'P' || type == 'Q';
  }

  boolean isStoredLike(Field other) {
    return type == other.type && count == other.count && scale == other.scale && zero == other.zero;
  }

  /** The number at a byte offset; NaN if the column holds none. */
  double number(ByteBuffer row, int at) {
    double stored =
        switch (type) {
          case 'B' -> Byte.toUnsignedInt(row.get(at));
          case 'I' -> row.getShort(at);
          case 'J' -> row.getInt(at);
          case 'K' -> (double) row.getLong(at);
          case 'E' -> row.getFloat(at);
          case 'D' -> row.getDouble(at);
          default -> Double.NaN;
        };
    return stored * scale + zero;
  }

  /** The characters at a byte offset, up to the first NUL and without padding. */
  String characters(ByteBuffer row, int at) {
    int length = 0;
    while (length < count && row.get(at + length) != 0) {
      length++;
    }
    byte[] text = new byte[length];
    row.get(at, text);
    return new String(text, ISO_8859_1).trim();
  }
}
