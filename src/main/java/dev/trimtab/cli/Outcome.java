package dev.trimtab.cli;

import dev.trimtab.algorithms.placement.Refusal;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.cli.Grid.Entry;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a plan for containers and hosts tells people, in the terminal and in the report alike.
 *
 * @param refusalHeading such as "Fits nowhere"
 */
record Outcome(
    String title,
    List<String> summary,
    Grid comparison,
    Listing changes,
    String refusalHeading,
    List<Refusal> refusals,
    HostsView hosts) {
  private static final int MOST_PRINTED = 20;

  /** Keeps a report to a few megabytes. */
  private static final int MOST_REPORTED = 20_000;

  void print(boolean all, PrintWriter out) {
    var terminal = new Terminal();
    Grid shown = changes.first(all ? changes.size() : MOST_PRINTED);
    terminal.addText(shown);
    if (shown.rows().size() < changes.size()) {
      terminal.line(
          "And %s more, which --all shows.".formatted(Words.number(changes.size() - MOST_PRINTED)));
      terminal.line("");
    }
    terminal.sentences(refusalHeading, new ClusterView(all).gathered(skips()), Function.identity());
    terminal.add(comparison);
    summary.forEach(terminal::line);
    terminal.printTo(out);
  }

  void writeReport(Writer out) throws IOException {
    List<Skip> skips = skips();
    var refused =
        new Listing(
            refusalHeading,
            List.of("Container", "Why"),
            skips.size(),
            i -> List.of(Entry.of(skips.get(i).target()), Entry.of(skips.get(i).reason())));
    List<Report.Section> sections =
        Stream.of(refused, changes, hosts.listing())
            .filter(listing -> listing.size() > 0)
            .map(Outcome::section)
            .toList();
    Report.write(title, summary, comparison, hosts.charts(), sections, out);
  }

  private static Report.Section section(Listing listing) {
    String note =
        listing.size() <= MOST_REPORTED
            ? ""
            : "These are the first %s of %s."
                .formatted(Words.number(MOST_REPORTED), Words.number(listing.size()));
    return new Report.Section(listing.label(), note, listing.first(MOST_REPORTED));
  }

  private List<Skip> skips() {
    List<String> names = hosts.cluster().containers().names();
    return refusals.stream()
        .map(one -> new Skip(names.get(one.container()), one.reason()))
        .toList();
  }
}
