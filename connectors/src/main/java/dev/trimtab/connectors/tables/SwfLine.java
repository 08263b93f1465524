package dev.trimtab.connectors.tables;

import java.nio.file.Path;

/** A cursor over the fields of one job. A field is parsed only if it is asked for. */
final class SwfLine {
  /** The fields that are used, by their number in the format. */
  enum Field {
    JOB(1, "job number"),
    SUBMIT(2, "submit time"),
    WAIT(3, "wait"),
    RUN(4, "run time"),
    ALLOCATED(5, "processors allocated"),
    REQUESTED(8, "processors requested"),
    ASKED(9, "time requested"),
    STATUS(11, "status"),
    USER(12, "user"),
    PROGRAM(14, "executable");

    private final int number;
    private final String meaning;

    Field(int number, String meaning) {
      this.number = number;
      this.meaning = meaning;
    }
  }

  private static final int FIELDS = 18;

  /** Over 300 years in seconds. It refuses Unix times in milliseconds. */
  private static final long MOST = 10_000_000_000L;

  private final Path file;
  private final int[] starts = new int[FIELDS + 1];
  private final int[] ends = new int[FIELDS + 1];
  private String text = "";
  private long line;

  SwfLine(Path file) {
    this.file = file;
  }

  void moveTo(long line, String text) {
    this.line = line;
    this.text = text;
    int count = 0;
    for (int at = 0; at < text.length(); at++) {
      int start = at;
      while (at < text.length() && text.charAt(at) > ' ') {
        at++;
      }
      if (at > start && ++count <= FIELDS) {
        starts[count] = start;
        ends[count] = at;
      }
    }
    if (count != FIELDS) {
      throw problem(
          ("a job has %d fields with blanks between them, but this line has %d. Give a log in the"
                  + " Standard Workload Format, in which a comment starts with \";\".")
              .formatted(FIELDS, count));
    }
  }

  String text(Field field) {
    return text.substring(starts[field.number], ends[field.number]);
  }

  /** Empty if unknown. */
  String name(Field field) {
    String name = text(field);
    return name.equals("-1") || name.equals("-1.0") ? "" : name;
  }

  /** Negative if unknown. Decimals are rounded up, so that a run of 0.4 s still counts. */
  long number(Field field) {
    double number;
    try {
      number = parse(field);
    } catch (NumberFormatException e) {
      number = Double.NaN;
    }
    if (!(Math.abs(number) <= MOST)) {
      throw problem(
          "field %d (%s) is \"%s\". Give a number up to %d, or -1 if it is unknown."
              .formatted(field.number, field.meaning, Row.quotable(text(field)), MOST));
    }
    return (long) (number < 0 ? -1 : Math.ceil(number));
  }

  BadInputException problem(String problem) {
    return new BadInputException(file, line, problem);
  }

  /** Nearly all fields are whole, and those are parsed in place, several times faster. */
  private double parse(Field field) {
    int start = starts[field.number];
    int end = ends[field.number];
    for (int at = start; at < end; at++) {
      if (text.charAt(at) == '.') {
        return Double.parseDouble(text(field));
      }
    }
    return (double) Long.parseLong(text, start, end, 10);
  }
}
