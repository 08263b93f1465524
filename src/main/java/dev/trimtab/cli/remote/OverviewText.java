package dev.trimtab.cli.remote;

import static java.util.stream.Collectors.joining;

import dev.trimtab.algorithms.plan.Facts;
import dev.trimtab.algorithms.plan.HostLoads;
import dev.trimtab.algorithms.plan.Shortfall;
import dev.trimtab.algorithms.plan.Timeline;
import dev.trimtab.cli.Terminal;
import dev.trimtab.delegates.loop.OverviewView;
import dev.trimtab.delegates.loop.OverviewView.AttachmentView;
import dev.trimtab.delegates.loop.OverviewView.FactsView;
import dev.trimtab.delegates.loop.OverviewView.FigureView;
import dev.trimtab.delegates.loop.OverviewView.HostView;
import dev.trimtab.delegates.loop.OverviewView.Loads;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Prints what a plan shows as a whole. */
record OverviewText(OverviewView overview, PrintWriter out) {
  /** In a larger cluster, the hosts that a plan leaves as they are would bury the others. */
  private static final int MOST_IDLE_HOSTS = 10;

  private static final int LEAST_LABEL = 15;

  /** Amounts that were added and taken away again leave a residue. */
  private static final double RESIDUE = 1e-6;

  /** What has no shape or passes for a space: whole classes, then fillers and selectors. */
  private static final Pattern UNSEEN =
      Pattern.compile(
          "(?! )[\\p{C}\\p{Z}\\x{34F}\\x{115F}\\x{1160}\\x{17B4}\\x{17B5}\\x{180B}-\\x{180F}"
              + "\\x{2800}\\x{3164}\\x{FE00}-\\x{FE0F}\\x{FFA0}\\x{E0100}-\\x{E01EF}]");

  void printFiles() {
    for (AttachmentView file : overview.attachments()) {
      line("%s, SHA-256 %s%s".formatted(file.name(), file.digest(), mark(file.actions())));
      Stream.of(file.text().split("\r?\n")).forEach(text -> line("  | " + text));
      line("");
    }
  }

  void printHosts() {
    overview.watts().ifPresent(watts -> WattsText.print(watts, out));
    overview.loads().ifPresent(this::printHosts);
  }

  void printFacts() {
    for (FactsView facts : overview.facts()) {
      // Beside watts, facts tell of the plan as a whole.
      line(facts.title() + (overview.watts().isPresent() ? "" : mark(facts.actions())));
      int width =
          facts.rows().stream()
              .mapToInt(row -> row.label().length())
              .reduce(LEAST_LABEL, Math::max);
      facts.rows().forEach(row -> printFact(row, width));
      line("");
    }
  }

  void printShortfalls() {
    for (Shortfall shortfall : overview.shortfalls()) {
      line(shortfall.heading() + " (" + (shortfall.targets().size() + shortfall.unnamed()) + ")");
      shortfall.targets().forEach(skip -> line("  " + skip.target() + ": " + skip.reason()));
      if (shortfall.unnamed() > 0) {
        line("  " + shortfall.unnamed() + " in namespaces that others approve");
      }
      line("");
    }
  }

  void printFigures() {
    overview.timeline().ifPresentOrElse(this::printEnergy, this::printCosts);
  }

  private void printEnergy(Timeline timeline) {
    Terminal.printTable(
        List.of("Energy", "At once", "With every action"),
        timeline.totals().stream()
            .map(
                one ->
                    List.of(
                        one.what(),
                        number(one.before()) + " " + one.unit(),
                        number(one.after()) + " " + one.unit()))
            .toList(),
        out);
  }

  /** A run may be cut into several plans, and each is shown by itself. */
  private void printCosts() {
    Terminal.printTable(
        List.of("Cost", "Before -> after this plan alone"),
        overview.figures().stream().map(one -> List.of(one.what(), course(one))).toList(),
        out);
  }

  /** Such as "120 -> 84 pairs (-30%)". */
  String course(FigureView figure) {
    double after = figure.after().orElse(figure.afterAll());
    double change =
        figure.before() > 0 ? Math.round(1000 * (after / figure.before() - 1)) / 10.0 : 0;
    String all =
        (number(figure.before()) + " -> " + number(after) + " " + figure.unit()).strip()
            + (change == 0 ? "" : (change > 0 ? " (+" : " (") + number(change) + "%)");
    return figure.after().isPresent()
        ? all
        : "not known, with %d of the actions left out; all of them would give %s"
            .formatted(overview.leftOut().size(), all);
  }

  private void printHosts(Loads loads) {
    List<HostView> shown =
        loads.hosts().stream()
            .filter(
                host ->
                    loads.hosts().size() <= MOST_IDLE_HOSTS
                        || host.mark().isPresent()
                        || !host.after().equals(host.before()))
            .toList();
    Terminal.printTable(
        Stream.concat(Stream.of("Host"), loads.resources().stream().map(HostLoads.Resource::name))
            .toList(),
        shown.stream().map(host -> row(host, loads.resources())).toList(),
        out);
    if (shown.size() < loads.hosts().size()) {
      line("Hosts that stay as they are: " + (loads.hosts().size() - shown.size()));
      line("");
    }
  }

  private static List<String> row(HostView host, List<HostLoads.Resource> resources) {
    List<String> cells = new ArrayList<>();
    cells.add(host.name() + host.mark().map(mark -> " (" + mark + ")").orElse(""));
    for (int i = 0; i < resources.size(); i++) {
      double capacity = host.capacity().get(i);
      double before = host.before().get(i);
      double after = host.after().get(i);
      String shares =
          share(before, capacity)
              + (Math.abs(after - before) > RESIDUE ? " -> " + share(after, capacity) : "");
      String whole = (number(capacity) + " " + resources.get(i).unit()).strip();
      cells.add(capacity > 0 ? shares + " of " + whole : "none");
    }
    return cells;
  }

  /** A value's further lines are set off, so that none can pass for another fact. */
  private void printFact(Facts.Fact fact, int width) {
    String label = fact.label();
    for (String value : fact.values().isEmpty() ? List.of("(none)") : fact.values()) {
      String lead = "  " + label + " ".repeat(width + 2 - label.length());
      for (String text : value.split("\n", -1)) {
        line(lead + text);
        lead = " ".repeat(lead.length() - 2) + "| ";
      }
      label = "";
    }
  }

  private String mark(List<Integer> actions) {
    long without = actions.stream().filter(overview.leftOut()::contains).count();
    if (without == 0) {
      return "";
    }
    return without < actions.size() ? " (partly left out)" : " (left out)";
  }

  private void line(String text) {
    out.println(UNSEEN.matcher(text).replaceAll(unseen -> named(unseen.group())));
  }

  private static String named(String characters) {
    return characters.codePoints().mapToObj("<U+%04X>"::formatted).collect(joining());
  }

  /** Only an empty host reads 0%. */
  private static String share(double used, double capacity) {
    double percent = 100 * used / capacity;
    return used > RESIDUE && percent < 1 ? "<1%" : Math.round(percent) + "%";
  }

  private static String number(double value) {
    return Math.abs(value) >= 100
        ? String.format(Locale.ROOT, "%.0f", value)
        : BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
