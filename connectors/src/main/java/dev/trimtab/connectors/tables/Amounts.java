package dev.trimtab.connectors.tables;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one column of amounts: 0.25, 2.5e-1, 0,25, 250m, 1.5Gi, 1,610,612,736. */
final class Amounts {
  private static final Set<String> UNKNOWN =
      Set.of("", "-", "nan", "na", "n/a", "n/e", "#n/a", "null", "none", "<none>");
  private static final Pattern QUANTITY =
      Pattern.compile(
          "(?<sign>[-+−]?)(?<digits>[.,]?\\d(?:[\\d.,'’ ]{0,60}[\\d.])?)"
              + "(?<exponent>(?:[eE][-+]?\\d{1,3})?) ?(?<suffix>[a-zA-Z]*)");
  private static final Pattern UNGROUPED = Pattern.compile("\\d*([.,]?)\\d*");

  /** In thousands, or in India's lakhs; the decimal mark differs from the one between groups. */
  private static final Pattern GROUPED =
      Pattern.compile("[1-9]\\d{0,2}(?=([.,'’ ]))(?:\\1\\d{2,3})*\\1\\d{3}(?:(?!\\1)([.,])\\d*)?");

  private static final Pattern EITHER = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

  private final Unit unit;
  private final char separator;
  private char decimalMark;
  private boolean guessing;

  Amounts(Unit unit, char separator) {
    this.unit = unit;
    this.separator = separator;
  }

  static boolean isUnknown(String text) {
    return UNKNOWN.contains(text.toLowerCase(Locale.ROOT));
  }

  /** Whether it has the form of an amount that is not negative, in any unit. */
  static boolean isAmount(String text) {
    Matcher quantity = QUANTITY.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC));
    return quantity.matches() && "+".contains(quantity.group("sign"));
  }

  /** NaN where the cell says that there is no value. */
  double parse(Cell cell) {
    double amount = guessing ? Double.NaN : parsePlain(cell);
    if (Double.isNaN(amount)) {
      amount = parse(Normalizer.normalize(cell.toString(), Normalizer.Form.NFKC));
    }
    if (Math.abs(amount) > unit.max()) {
      throw new CellException(
          "is more than any machine has. Write it like " + unit.example() + ".");
    }
    return amount;
  }

  /**
   * Whether a cell such as 1.250 was taken for 1.25 where it could be 1250, and no cell since has
   * shown that the point marks decimals.
   */
  boolean isGuessing() {
    return guessing;
  }

  /** Nearly every cell is digits with at most the column's decimal mark. Any other gives NaN. */
  private double parsePlain(Cell cell) {
    char[] chars = cell.chars();
    int length = cell.length();
    int mark = -1;
    for (int i = 0; i < length; i++) {
      if (chars[i] < '0' || chars[i] > '9') {
        if (chars[i] != decimalMark || decimalMark == 0 || mark >= 0) {
          return Double.NaN;
        }
        mark = i;
      }
    }
    if (mark >= 0) {
      boolean mayBeThousands = unit == Unit.BYTES && mark <= 3 && length == mark + 4;
      if (mayBeThousands || length == 1) {
        return Double.NaN;
      }
      chars[mark] = '.';
    }
    return length == 0 ? Double.NaN : JavaDoubleParser.parseDouble(chars, 0, length);
  }

  private double parse(String text) {
    Matcher quantity = QUANTITY.matcher(text);
    if (!quantity.matches()) {
      if (isUnknown(text)) {
        return Double.NaN;
      }
      throw unreadable();
    }
    String suffix = quantity.group("suffix");
    BigDecimal scale = unit.scale(suffix);
    if (scale == null) {
      throw unreadable();
    }
    String exponent = quantity.group("exponent");
    String number = plain(quantity.group("digits"), exponent + suffix);
    double amount = new BigDecimal(number + exponent).multiply(scale).doubleValue();
    if (amount > 0 && !quantity.group("sign").isEmpty() && text.charAt(0) != '+') {
      if (unit.isSigned()) {
        return -amount;
      }
      throw new CellException("is negative. Correct it, or empty the cell if it is not known.");
    }
    if (unit == Unit.BYTES && suffix.equals("m") && amount > 0 && amount < 1000) {
      throw new CellException("is in thousandths of a byte. For mebibytes, write Mi.");
    }
    return amount;
  }

  /** The digits with no grouping, and a point for the decimal mark. */
  private String plain(String digits, String ending) {
    Matcher ungrouped = UNGROUPED.matcher(digits);
    if (ungrouped.matches() && !marksThousands(digits, ending)) {
      if (!ungrouped.group(1).isEmpty()) {
        guessing = (guessing || decimalMark == 0) && mayMarkThousands(digits, ending);
      }
      noteDecimalMark(ungrouped.group(1));
      return digits.replace(',', '.');
    }
    Matcher grouped = GROUPED.matcher(digits);
    if (!grouped.matches()) {
      throw unreadable();
    }
    if (grouped.group(2) != null) {
      noteDecimalMark(grouped.group(2));
      guessing = false;
    }
    return digits.replace(grouped.group(1), "").replace(',', '.');
  }

  /**
   * Settles 1,250 and 1.250. Nothing uses a byte and a quarter, and cores come in fractions. With a
   * suffix, the point is Kubernetes' own, and the comma could be either. In any other unit, earlier
   * rows decide, and a file with semicolons has decimal commas.
   */
  private boolean marksThousands(String digits, String ending) {
    if (!EITHER.matcher(digits).matches()) {
      return false;
    }
    if (unit == Unit.SIGNED_HUNDREDTHS) {
      return true;
    }
    if (ending.isEmpty() && unit.isNamed()) {
      return unit == Unit.BYTES;
    }
    // No host draws a watt and a quarter, but 234.500 is no thousands.
    if (unit == Unit.WATTS && !ending.equals("kW") && !Character.isDigit(digits.charAt(1))) {
      return true;
    }
    if (ending.isEmpty() && (decimalMark != 0 || separator == ';')) {
      return decimalMark != 0 && digits.indexOf(decimalMark) < 0;
    }
    if (digits.contains(",") && unit.scale(ending) != null) {
      throw new CellException(
          "is ambiguous: the comma may mark decimals or thousands. Write %s or %s."
              .formatted(digits.replace(',', '.') + ending, digits.replace(",", "") + ending));
    }
    return false;
  }

  /** Where cells are parted by semicolons, a point often marks thousands. */
  private boolean mayMarkThousands(String digits, String ending) {
    return (unit == Unit.SIZE || unit == Unit.SIGNED)
        && separator == ';'
        && ending.isEmpty()
        && digits.contains(".")
        && EITHER.matcher(digits).matches();
  }

  private void noteDecimalMark(String mark) {
    if (mark.isEmpty()) {
      return;
    }
    if (decimalMark != 0 && decimalMark != mark.charAt(0)) {
      throw new CellException(
          "is ambiguous: earlier rows mark decimals with \"%s\". Use one mark in the whole column."
              .formatted(decimalMark));
    }
    decimalMark = mark.charAt(0);
  }

  private CellException unreadable() {
    return new CellException(
        "is not an amount%s. Write it like %s."
            .formatted(
                unit.isNamed() ? " of " + unit.name().toLowerCase(Locale.ROOT) : "",
                unit.example()));
  }
}
