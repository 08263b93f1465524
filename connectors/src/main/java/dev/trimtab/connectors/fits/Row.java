package dev.trimtab.connectors.fits;

import dev.trimtab.connectors.fits.Layout.Slot;
import dev.trimtab.connectors.tables.BadInputException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import nom.tam.fits.HeaderCard;

/** What describes one spectrum. A value comes from its column, or else from a header keyword. */
final class Row {
  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{4})-(\\d\\d)-(\\d\\d)(?:[T ](\\d\\d):(\\d\\d):(\\d\\d(?:\\.\\d*)?)Z?)?");

  private final SpectraTable table;
  private final int number;
  private final ByteBuffer bytes;

  /** The bytes are the row's, with the spectrum cut out. */
  Row(SpectraTable table, int number, ByteBuffer bytes) {
    this.table = table;
    this.number = number;
    this.bytes = bytes;
  }

  SpectraTable table() {
    return table;
  }

  /** Its place in its table, from 0. */
  int index() {
    return number;
  }

  /** Its place among all the spectra of its file, from 0. */
  int record() {
    return table.rowsBefore() + number;
  }

  /** Empty if there is none. */
  String text(String name) {
    Slot slot = table.layout().slot(name);
    if (slot == null) {
      HeaderCard card = table.keywords().get(name);
      return card == null ? "" : FitsText.printable(card.getValue()).trim();
    }
    Field field = slot.field();
    if (field.isNumber()) {
      double value = number(name);
      return value == Math.rint(value) ? Long.toString((long) value) : Double.toString(value);
    }
    return FitsText.printable(field.characters(bytes, offset(slot)));
  }

  /** NaN if there is none. */
  double number(String name) {
    Slot slot = table.layout().slot(name);
    if (slot != null && slot.field().isNumber()) {
      return slot.field().number(bytes, offset(slot));
    }
    String text = text(name);
    try {
      return text.isEmpty() ? Double.NaN : Double.parseDouble(text.replace('D', 'E'));
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  /** A count or an index, such as SCAN. It is 0 where the table does not have it. */
  int whole(String name) {
    double value = number(name);
    if (value != (int) value && !text(name).isEmpty()) {
      throw problem(name + " is '" + text(name) + "', which is no whole number.");
    }
    return (int) value;
  }

  /** A state such as CAL, which files hold as a letter, a logical or a number. */
  boolean is(String name, boolean otherwise) {
    return switch (Layout.upper(text(name))) {
      case "" -> otherwise;
      case "T", "TRUE", "1" -> true;
      case "F", "FALSE", "0" -> false;
      default -> throw problem(name + " is '" + text(name) + "', and must be T or F.");
    };
  }

  /** The start of the integration. A date alone is completed by TIME, in seconds of that day. */
  Instant time() {
    Matcher time = TIME.matcher(text("DATE-OBS"));
    try {
      if (time.matches()) {
        var day = LocalDate.of(part(time, 1), part(time, 2), part(time, 3));
        double seconds =
            time.group(4) == null
                ? number("TIME")
                : part(time, 4) * 3600 + part(time, 5) * 60 + Double.parseDouble(time.group(6));
        if (seconds >= 0 && seconds < 2 * 86_400) {
          return day.atStartOfDay().toInstant(ZoneOffset.UTC).plusNanos(Math.round(seconds * 1e9));
        }
      }
    } catch (DateTimeException e) {
      throw noTime();
    }
    throw noTime();
  }

  /** A column's bytes as they are stored. */
  ByteBuffer stored(Slot slot) {
    return bytes.slice(offset(slot), (int) slot.field().width());
  }

  BadInputException problem(String words) {
    return new BadInputException(table.source().path() + ", row " + (record() + 1) + ": " + words);
  }

  private BadInputException noTime() {
    return problem("DATE-OBS is '" + text("DATE-OBS") + "', not a time like 2021-02-10T07:38:37.");
  }

  private static int part(Matcher time, int group) {
    return Integer.parseInt(time.group(group));
  }

  private int offset(Slot slot) {
    Slot data = table.data();
    return slot.offset() - (slot.offset() > data.offset() ? (int) data.field().width() : 0);
  }
}
