package dev.trimtab.connectors.tables;

import com.ethlo.time.Field;
import com.ethlo.time.ITU;
import com.ethlo.time.MutableDateTimeBuffer;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one column of times, as epoch seconds. A time without a zone is in UTC. */
final class Times {
  /** Which comes first in a date like 01/08/2013. */
  enum DateOrder {
    DAY_FIRST,
    MONTH_FIRST
  }

  private static final String REMEDY = " Write it like 2024-08-01T22:05:00Z, or in epoch seconds.";
  private static final Pattern EPOCH = Pattern.compile("(\\d{1,19})(?:[.,](\\d*))?");
  private static final Pattern DATE_TIME =
      Pattern.compile(
          "(?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? )?"
              + "(?<first>\\d{1,4}|[A-Z]{3,9})(?<mark>[-/. ]) ?"
              + "(?<second>\\d{1,2}|[A-Z]{3,9})[-/., ] ?(?<third>\\d{1,4})"
              + "(?:(?:T|,? +)(?<hour>\\d{1,2}):(?<minute>\\d\\d)"
              + "(?::(?<seconds>\\d\\d)(?:[.,]\\d+)?)? ?(?<half>[AP]M)?"
              + " ?(?<utc>Z|UTC|GMT)?(?<offset>[-+][\\d:]{1,5})?(?<zone>.*))?");
  private static final long YEAR_1973 = 100_000_000;
  private static final long YEAR_2001 = 1_000_000_000;
  private static final long YEAR_2100 = 4_102_444_800L;

  private final Supplier<Optional<DateOrder>> lookAhead;
  private final Memo<Long> spelledOut = new Memo<>(this::parse);
  private final MutableDateTimeBuffer iso = new MutableDateTimeBuffer();
  private boolean allIso = true;
  private @Nullable DateOrder order;

  /** The look-ahead searches the column for a date that shows the order; it runs at most once. */
  Times(Supplier<Optional<DateOrder>> lookAhead) {
    this.lookAhead = lookAhead;
  }

  long parse(Cell cell) {
    allIso = allIso && readsAsIso(cell);
    return allIso ? iso.toEpochSecond() : spelledOut.parse(cell);
  }

  /** The quick way. A refusal costs an exception, so it is not tried again in that column. */
  private boolean readsAsIso(Cell cell) {
    try {
      return ITU.parseLenient(cell.chars(), 0, cell.length(), iso) == cell.length()
          && iso.includesGranularity(Field.MINUTE);
    } catch (DateTimeException e) {
      return false;
    }
  }

  private long parse(String text) {
    if (text.isEmpty()) {
      throw new CellException(
          "is empty. Give the row a time, or remove it if it holds units or totals.");
    }
    Matcher epoch = EPOCH.matcher(text);
    if (epoch.matches()) {
      return epochSeconds(epoch.group(1), epoch.group(2));
    }
    Matcher parts = split(text);
    if (!parts.matches()) {
      throw new CellException("is not a time." + REMEDY);
    }
    try {
      return date(parts).atTime(time(parts)).atZone(zone(parts, text)).toEpochSecond();
    } catch (DateTimeException | NumberFormatException e) {
      throw new CellException("is no time on the calendar." + REMEDY);
    }
  }

  /** Whether the text alone fixes the instant: it is an epoch time, or has an offset or a zone. */
  static boolean namesZone(String text) {
    Matcher parts = split(text);
    if (!parts.matches()) {
      return EPOCH.matcher(text).matches();
    }
    return Stream.of("utc", "offset", "zone")
        .map(parts::group)
        .anyMatch(part -> part != null && !part.isEmpty());
  }

  /** The order that a date proves, as 31/07/2013 does. */
  static Optional<DateOrder> orderShownBy(String text) {
    Matcher parts = split(text);
    return parts.matches() && needsOrder(parts) ? orderShownBy(parts) : Optional.empty();
  }

  private static Optional<DateOrder> orderShownBy(Matcher parts) {
    if (parts.group("mark").equals(".") || number(parts, "first") > 12) {
      return Optional.of(DateOrder.DAY_FIRST);
    }
    return number(parts, "second") > 12 ? Optional.of(DateOrder.MONTH_FIRST) : Optional.empty();
  }

  private static Matcher split(String text) {
    return DATE_TIME.matcher(
        Normalizer.normalize(text, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT));
  }

  /** Ten digits are seconds; three, six or nine more are milli-, micro- or nanoseconds. */
  private static long epochSeconds(String digits, @Nullable String fraction) {
    long seconds = Long.parseLong(digits.substring(0, Math.min(10, digits.length())));
    if (seconds < YEAR_1973 && fraction != null && fraction.chars().anyMatch(c -> c != '0')) {
      throw new CellException("looks like a spreadsheet's count of days." + REMEDY);
    }
    boolean knownUnit = digits.length() <= 10 || (digits.length() % 3 == 1 && seconds >= YEAR_2001);
    if (!knownUnit || seconds > YEAR_2100) {
      throw new CellException("is not an epoch time of this century." + REMEDY);
    }
    return seconds;
  }

  private LocalDate date(Matcher parts) {
    String first = parts.group("first");
    String second = parts.group("second");
    if (first.length() == 4 && !isWord(first)) {
      return LocalDate.of(number(parts, "first"), month(second), number(parts, "third"));
    }
    int year = number(parts, "third") + (parts.group("third").length() <= 2 ? 2000 : 0);
    boolean monthFirst = needsOrder(parts) ? order(parts) == DateOrder.MONTH_FIRST : isWord(first);
    return monthFirst
        ? LocalDate.of(year, month(first), number(parts, "second"))
        : LocalDate.of(year, month(second), number(parts, "first"));
  }

  private static boolean needsOrder(Matcher parts) {
    return parts.group("first").length() <= 2 && !isWord(parts.group("second"));
  }

  private DateOrder order(Matcher parts) {
    Optional<DateOrder> shown = orderShownBy(parts);
    if (order == null) {
      order =
          shown
              .or(lookAhead)
              .orElseThrow(
                  () ->
                      new CellException(
                          "is ambiguous: no date shows whether the day or the month comes first."
                              + REMEDY));
    }
    if (shown.isPresent() && shown.get() != order) {
      throw new CellException("has day and month in another order than other rows." + REMEDY);
    }
    return order;
  }

  private static Month month(String text) {
    if (!isWord(text)) {
      return Month.of(Integer.parseInt(text));
    }
    for (Month month : Month.values()) {
      if (month.name().startsWith(text)) {
        return month;
      }
    }
    throw new CellException("names no English month." + REMEDY);
  }

  private static LocalTime time(Matcher parts) {
    int hour = number(parts, "hour");
    String half = parts.group("half");
    if (half != null && hour <= 12) {
      hour = hour % 12 + (half.equals("PM") ? 12 : 0);
    }
    return LocalTime.of(hour, number(parts, "minute"), number(parts, "seconds"));
  }

  /** An offset settles it. Abbreviations are refused: CST and IST each name three zones. */
  private static ZoneId zone(Matcher parts, String text) {
    String offset = parts.group("offset");
    if (offset != null) {
      return ZoneOffset.of(offset);
    }
    String rest = parts.group("zone");
    if (rest == null || rest.isEmpty()) {
      return ZoneOffset.UTC;
    }
    String name = text.substring(Math.max(0, text.length() - rest.length()));
    name = name.replace("[", "").replace("]", "");
    if (name.contains("/") && ZoneId.getAvailableZoneIds().contains(name)) {
      return ZoneId.of(name);
    }
    throw new CellException("has an unknown or ambiguous zone. Use an offset, like +02:00.");
  }

  private static boolean isWord(String part) {
    return Character.isLetter(part.charAt(0));
  }

  private static int number(Matcher parts, String group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
