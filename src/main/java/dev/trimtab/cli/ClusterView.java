package dev.trimtab.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.rightsizing.Advice;
import dev.trimtab.algorithms.rightsizing.Advisory;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.cli.Grid.Entry;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A cluster's findings on a terminal. There may be thousands, so it shows the most urgent, and
 * gathers the containers that are left alone for like reasons.
 *
 * @param all whether to show every container nonetheless
 */
record ClusterView(boolean all) {
  private static final int MOST_CHANGES = 20;
  private static final int MOST_REASONS = 12;
  private static final int MOST_NAMES = 3;

  /** Quoted text, and figures with their units. */
  private static final Pattern PARTICULARS =
      Pattern.compile("\"[^\"]*\"|(?<![\\w-])\\d\\S*(?: (?:h|min|days)\\b)?");

  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\w-]+");

  void printAdvice(Findings findings, Advisory advisory, PrintWriter out) {
    List<Advice> changes = advisory.advice().stream().filter(Advice::changes).toList();
    List<Advice> shown = all ? advisory.advice() : first(MOST_CHANGES, changes);
    List<Advice> limited = changes.stream().filter(ClusterView::changesLimits).toList();
    List<Skip> alone = new ArrayList<>(findings.skipped());
    advisory.advice().stream()
        .filter(advice -> !all && !advice.changes())
        .forEach(advice -> alone.add(new Skip(advice.workload(), advice.why())));

    var terminal = new Terminal();
    terminal.sentences("Reasons", shown, advice -> advice.workload() + ": " + advice.why());
    terminal.sentences("Left alone", gathered(alone), Function.identity());
    List<Advice> limits = first(MOST_CHANGES, limited);
    terminal.add(
        new Grid(
            List.of("Limits of", "CPU now", "advised", "Memory now", "advised"),
            limits.stream().map(ClusterView::limitsRow).toList()));
    terminal.add(AdviceView.grid(findings.series().headings().get(0), shown, false));
    findings.summary().forEach(terminal::line);
    if (shown.size() < changes.size()) {
      terminal.line(
          "Above are the %s most urgent. --all shows every container, and --report FILE adds charts."
              .formatted(shown.size()));
    }
    terminal.printTo(out);
  }

  void printReplay(Findings findings, PrintWriter out) {
    var terminal = new Terminal();
    terminal.sentences("Left alone", gathered(findings.skipped()), Function.identity());
    findings.comparison().ifPresent(terminal::add);
    findings.summary().forEach(terminal::line);
    terminal.printTo(out);
  }

  /** The commonest reason comes first, in the words of its first container. */
  List<String> gathered(List<Skip> skips) {
    List<List<Skip>> groups =
        skips.stream()
            .collect(groupingBy(this::likeness, LinkedHashMap::new, toList()))
            .values()
            .stream()
            .sorted(Comparator.comparingInt(group -> -group.size()))
            .toList();
    List<String> lines = new ArrayList<>();
    int told = 0;
    for (List<Skip> group : first(MOST_REASONS, groups)) {
      lines.add(group.get(0).target() + ": " + group.get(0).reason());
      if (group.size() > 1) {
        lines.add("  Likewise " + names(group.subList(1, group.size())));
      }
      told += group.size();
    }
    if (told < skips.size()) {
      lines.add("And %s more for other reasons, which --all shows.".formatted(skips.size() - told));
    }
    return lines;
  }

  /** Reasons are alike if they differ only in particulars and in their containers' names. */
  private List<String> likeness(Skip skip) {
    if (all) {
      return List.of(skip.target());
    }
    List<String> own = BETWEEN_WORDS.splitAsStream(skip.target()).toList();
    return BETWEEN_WORDS
        .splitAsStream(PARTICULARS.matcher(skip.reason()).replaceAll(""))
        .filter(word -> !own.contains(word))
        .toList();
  }

  private String names(List<Skip> skips) {
    int more = skips.size() - MOST_NAMES;
    return first(MOST_NAMES, skips).stream().map(Skip::target).collect(joining(", "))
        + (more > 0 ? " and %s more, which --all lists.".formatted(more) : ".");
  }

  private <T> List<T> first(int most, List<T> items) {
    return all ? items : items.stream().limit(most).toList();
  }

  private static Grid.Row limitsRow(Advice advice) {
    Resources now = limitsNow(advice);
    Resources advised = limitsAdvised(advice);
    return new Grid.Row(
        List.of(
            Entry.of(advice.workload()),
            ResourceColumns.cpuIfSet(now),
            ResourceColumns.cpuIfSet(advised),
            ResourceColumns.memoryIfSet(now),
            ResourceColumns.memoryIfSet(advised)),
        "");
  }

  static boolean changesLimits(Advice advice) {
    return !limitsNow(advice).equals(limitsAdvised(advice));
  }

  static Resources limitsNow(Advice advice) {
    return advice.change().before().limits();
  }

  static Resources limitsAdvised(Advice advice) {
    return advice.change().after().limits();
  }
}
