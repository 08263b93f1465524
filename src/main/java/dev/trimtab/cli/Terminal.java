package dev.trimtab.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Help.Ansi.Style;

/** Prints findings. The summary comes last, where it stays in view. */
final class Terminal {
  /** Characters with which a name could move the cursor or turn the line around. */
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\u202A-\u202E\u2066-\u2069]");

  private static final int MAX_PADDED_WIDTH = 60;

  private final StringBuilder text = new StringBuilder();
  private final boolean styled = Ansi.AUTO.enabled();

  private Terminal() {}

  static void print(Findings findings, PrintWriter out) {
    var terminal = new Terminal();
    terminal.add(findings);
    out.print(terminal.text);
  }

  /** Prints the comparison, after the series if they are wanted, and none of their notes. */
  static void printTables(Findings findings, boolean withSeries, PrintWriter out) {
    var terminal = new Terminal();
    if (withSeries) {
      terminal.add(findings.series());
    }
    terminal.add(findings);
    out.print(terminal.text);
  }

  static String printable(String text) {
    return CONTROL.matcher(text).replaceAll("?");
  }

  private void add(Findings findings) {
    boolean advises = findings.comparison().isEmpty();
    if (advises) {
      sentences(
          "Reasons",
          findings.series().rows(),
          row -> row.entries().get(0).text() + ": " + row.note());
      add(findings.series());
    }
    sentences("Skipped", findings.skipped(), skip -> skip.target() + ": " + skip.reason());
    findings.comparison().ifPresent(this::add);
    findings.summary().forEach(this::line);
  }

  private <T> void sentences(String heading, List<T> items, Function<T, String> sentence) {
    if (!items.isEmpty()) {
      heading(heading);
      items.forEach(item -> line("  " + sentence.apply(item)));
      line("");
    }
  }

  private void add(Grid grid) {
    if (grid.rows().isEmpty()) {
      return;
    }
    int[] widths = grid.headings().stream().mapToInt(String::length).toArray();
    for (Grid.Row row : grid.rows()) {
      for (int i = 0; i < widths.length; i++) {
        int width = Math.min(row.entries().get(i).text().length(), MAX_PADDED_WIDTH);
        widths[i] = Math.max(widths[i], width);
      }
    }
    heading(aligned(grid.headings(), widths));
    for (Grid.Row row : grid.rows()) {
      line(aligned(row.entries().stream().map(Grid.Entry::text).toList(), widths));
    }
    line("");
  }

  /** The name goes to the left, and the numbers to the right. */
  private static String aligned(List<String> cells, int[] widths) {
    var line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      String padding = " ".repeat(Math.max(0, widths[i] - cells.get(i).length()));
      line.append(i == 0 ? cells.get(i) + padding : "  " + padding + cells.get(i));
    }
    return line.toString();
  }

  private void line(String line) {
    text.append(printable(line)).append(System.lineSeparator());
  }

  private void heading(String line) {
    text.append(styled ? Style.bold.on() + printable(line) + Style.reset.on() : printable(line));
    line("");
  }
}
