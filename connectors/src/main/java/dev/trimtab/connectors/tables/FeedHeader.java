package dev.trimtab.connectors.tables;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells which of a feed's columns hold its times and its values. */
final class FeedHeader {
  /** Earlier ones win. */
  private static final List<String> TIMES =
      List.of(
          "timestamp",
          "mtu",
          "datetime",
          "datumvon",
          "startdate",
          "date",
          "datum",
          "time",
          "start",
          "starttime",
          "periodstart",
          "validfrom",
          "from",
          "zeitstempel",
          "zeit");

  private static final List<String> CLOCKS =
      List.of("anfang", "uhrzeit", "timeofday", "starttime", "start", "time", "zeit");
  private static final Pattern REMARK = Pattern.compile("(?is)[(\\[].*|[ _]utc\\s*$");
  private static final Pattern SMARD =
      Pattern.compile("(?i).*\\] ?(original ?(aufl|resol)|berechnete aufl|calculated resol).*");
  private static final int MOST_LISTED = 30;

  private final Path file;
  private final FeedFormat format;
  private final Header header;
  private final List<List<String>> firstRows;
  private final List<String> headings;

  FeedHeader(Path file, String start, FeedFormat format) {
    this.file = file;
    this.format = format;
    header =
        Header.first(start, row -> isHeadings(row) && timeAmong(headingsOf(row)).isPresent())
            .orElseThrow(() -> noHeader(start));
    headings = headingsOf(header);
    firstRows = header.rowsBelow(start);
  }

  String time() {
    return timeAmong(headings).orElseThrow();
  }

  /** The time of day, where it has a column of its own. */
  Optional<String> clock() {
    boolean dateAlone = cells(time()).noneMatch(cell -> cell.contains(":"));
    return Column.bare(time()).matches(".*(date|datum|day|tag)") && dateAlone
        ? firstNamed(headings, CLOCKS)
        : Optional.empty();
  }

  String value() {
    return format.column().map(name -> named(name, "column")).orElseGet(this::onlyValue);
  }

  boolean isEntsoe() {
    return name(time()).equals("mtu");
  }

  boolean isSmard() {
    return List.of("datumvon", "startdate", "datum", "date").contains(name(time()))
        && headings.stream().anyMatch(SMARD.asMatchPredicate());
  }

  /** ENTSO-E lists a second auction for some areas, under this heading. */
  Optional<String> auction() {
    return isEntsoe() && format.where().keySet().stream().noneMatch(key -> is(key, "sequence"))
        ? firstNamed(headings, List.of("sequence"))
        : Optional.empty();
  }

  /** The heading that a setting means: in full, without its unit, or by its beginning. */
  String named(String wanted, String setting) {
    List<String> found = matching(headings, wanted);
    if (found.size() != 1) {
      throw problem(
          "%s \"%s\". Set %s.%s to one of %s."
              .formatted(
                  found.isEmpty() ? "no column is called" : "several columns begin with",
                  wanted,
                  format.kind(),
                  setting,
                  list(found.isEmpty() ? others() : found)));
    }
    return found.get(0);
  }

  /** A setting that would part the series of a table that holds several. */
  String whereExample() {
    for (String heading : others()) {
      List<String> texts = cells(heading).distinct().toList();
      if (texts.size() > 1 && texts.stream().allMatch(text -> text.matches("\\p{L}.*"))) {
        return "{\"%s\": \"%s\"}".formatted(heading, texts.get(0));
      }
    }
    return "{COLUMN: TEXT}";
  }

  BadInputException problem(String problem) {
    return new BadInputException(file, header.line(), problem);
  }

  private String onlyValue() {
    List<String> found = keeping(others(), one -> format.kind().measureIn(one).isPresent());
    if (found.isEmpty()) {
      found = keeping(others(), one -> cells(one).anyMatch(FeedHeader::isNumber));
    }
    List<String> filled = keeping(found, one -> cells(one).findAny().isPresent());
    found = filled.isEmpty() ? found : filled;
    if (found.size() != 1) {
      throw problem(
          "%s columns could hold the values. Set %s.column to one of %s."
              .formatted(
                  found.isEmpty() ? "none of the" : found.size(),
                  format.kind(),
                  list(found.isEmpty() ? others() : found)));
    }
    return found.get(0);
  }

  private List<String> others() {
    return keeping(headings, one -> !one.isEmpty() && !one.equals(time()));
  }

  /** Those of the first rows that are not empty. */
  private Stream<String> cells(String heading) {
    int position = headings.indexOf(heading);
    return firstRows.stream()
        .filter(row -> position < row.size())
        .map(row -> Cell.of(row.get(position)).toString())
        .filter(cell -> !cell.isEmpty());
  }

  private Optional<String> timeAmong(List<String> names) {
    return format.timeColumn().isPresent()
        ? matching(names, format.timeColumn().get()).stream().findFirst()
        : firstNamed(names, TIMES);
  }

  private BadInputException noHeader(String start) {
    if (start.isBlank()) {
      return new BadInputException(file, "it is empty. It needs a column of times and of values.");
    }
    if (start.stripLeading().matches("(?s)([<{\\[]|PK\\p{Cntrl}).*")) {
      return new BadInputException(
          file, "it is not CSV, but a page, XML, JSON or a workbook. Export the table as CSV.");
    }
    return new BadInputException(
        file,
        "found no header with a column of times, such as %s, beside one of values. Set %s.time-column to its heading."
            .formatted(format.timeColumn().orElse("timestamp"), format.kind()));
  }

  private static List<String> matching(List<String> names, String wanted) {
    String bare = Column.bare(wanted);
    return Stream.<Predicate<String>>of(
            one -> Column.bare(one).equals(bare),
            one -> is(one, bare),
            one -> Column.bare(one).startsWith(bare))
        .map(test -> keeping(names, test))
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private static Optional<String> firstNamed(List<String> names, List<String> known) {
    return known.stream().flatMap(name -> names.stream().filter(one -> is(one, name))).findFirst();
  }

  private static boolean is(String heading, String name) {
    return name(heading).equals(name);
  }

  private static String name(String heading) {
    return Column.bare(REMARK.matcher(heading).replaceFirst(""));
  }

  /** A title such as "Date;2024-03-30" is not. */
  private static boolean isHeadings(Header row) {
    List<String> names = keeping(headingsOf(row), name -> !name.isEmpty());
    return names.size() >= 2 && names.stream().noneMatch(name -> name.matches("[\\d\\W]+"));
  }

  private static boolean isNumber(String cell) {
    return Amounts.isAmount(cell.replaceFirst("^-", "")) && !cell.matches(".*\\p{L}");
  }

  private static List<String> headingsOf(Header row) {
    return IntStream.range(0, row.width())
        .mapToObj(row::heading)
        .map(name -> name.replaceAll("\\p{Cc}", " ").replace('（', '(').replace('）', ')'))
        .toList();
  }

  private static List<String> keeping(List<String> names, Predicate<String> test) {
    return names.stream().filter(test).toList();
  }

  /** Without what follows a unit in brackets, if they still differ. */
  private static String list(List<String> names) {
    List<String> brief = names.stream().map(one -> one.replaceFirst(" ?\\[.*", "")).toList();
    return (brief.stream().distinct().count() == names.size() ? brief : names)
        .stream()
            .limit(MOST_LISTED)
            .map(one -> '"' + one + '"')
            .collect(joining(", ", "", names.size() > MOST_LISTED ? " and more" : ""));
  }
}
