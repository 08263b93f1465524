package dev.trimtab.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Help.Ansi.Style;

/** Prints findings and tables. The summary comes last, where it stays in view. */
public final class Terminal {
  /** Characters with which a name could move the cursor or turn the line around. */
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\u202A-\u202E\u2066-\u2069]");

  private static final int MAX_PADDED_WIDTH = 60;

  private final StringBuilder text = new StringBuilder();
  private final boolean styled = Ansi.AUTO.enabled();

  Terminal() {}

  static void print(Findings findings, PrintWriter out) {
    var terminal = new Terminal();
    terminal.add(findings);
    terminal.printTo(out);
  }

  /** Prints the comparison, after the series if they are wanted, and none of their notes. */
  static void printTables(Findings findings, boolean withSeries, PrintWriter out) {
    var terminal = new Terminal();
    if (withSeries) {
      terminal.add(findings.series());
    }
    terminal.add(findings);
    terminal.printTo(out);
  }

  /** Prints the series, and then the notes of those that have one. */
  static void printWithDoubts(Findings findings, PrintWriter out) {
    var terminal = new Terminal();
    terminal.add(findings.series());
    terminal.notes(
        "Doubtful",
        findings.series().rows().stream().filter(row -> !row.note().isEmpty()).toList());
    terminal.conclude(findings);
    terminal.printTo(out);
  }

  /** Prints a table of text, or nothing if it has no rows. */
  public static void printTable(List<String> headings, List<List<String>> rows, PrintWriter out) {
    var terminal = new Terminal();
    terminal.table(headings, rows, headings.size());
    terminal.printTo(out);
  }

  /** The text without anything that a terminal would obey. */
  public static String printable(String text) {
    return CONTROL.matcher(text).replaceAll("?");
  }

  void printTo(PrintWriter out) {
    out.print(text);
  }

  private void add(Findings findings) {
    boolean advises = findings.comparison().isEmpty();
    if (advises) {
      notes("Reasons", findings.series().rows());
      add(findings.series());
    }
    conclude(findings);
  }

  private void notes(String heading, List<Grid.Row> rows) {
    sentences(heading, rows, row -> row.entries().get(0).text() + ": " + row.note());
  }

  private void conclude(Findings findings) {
    sentences("Skipped", findings.skipped(), skip -> skip.target() + ": " + skip.reason());
    findings.comparison().ifPresent(this::add);
    findings.summary().forEach(this::line);
  }

  <T> void sentences(String heading, List<T> items, Function<T, String> sentence) {
    if (!items.isEmpty()) {
      heading(heading);
      items.forEach(item -> line("  " + sentence.apply(item)));
      line("");
    }
  }

  /** The name goes to the left, and the numbers to the right. */
  void add(Grid grid) {
    add(grid, 1);
  }

  /** Every column goes to the left. */
  void addText(Grid grid) {
    add(grid, grid.headings().size());
  }

  private void add(Grid grid, int textColumns) {
    table(
        grid.headings(),
        grid.rows().stream()
            .map(row -> row.entries().stream().map(Grid.Entry::text).toList())
            .toList(),
        textColumns);
  }

  private void table(List<String> headings, List<List<String>> rows, int textColumns) {
    if (rows.isEmpty()) {
      return;
    }
    int[] widths = headings.stream().mapToInt(String::length).toArray();
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], Math.min(row.get(i).length(), MAX_PADDED_WIDTH));
      }
    }
    heading(aligned(headings, widths, textColumns));
    rows.forEach(row -> line(aligned(row, widths, textColumns)));
    line("");
  }

  private static String aligned(List<String> cells, int[] widths, int textColumns) {
    var line = new StringJoiner("  ");
    for (int i = 0; i < widths.length; i++) {
      String padding = " ".repeat(Math.max(0, widths[i] - cells.get(i).length()));
      line.add(i < textColumns ? cells.get(i) + padding : padding + cells.get(i));
    }
    return line.toString().stripTrailing();
  }

  void line(String line) {
    text.append(printable(line)).append(System.lineSeparator());
  }

  private void heading(String line) {
    text.append(styled ? Style.bold.on() + printable(line) + Style.reset.on() : printable(line));
    line("");
  }
}
