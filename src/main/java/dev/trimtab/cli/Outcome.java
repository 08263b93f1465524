package dev.trimtab.cli;

import dev.trimtab.algorithms.placement.Refusal;
import dev.trimtab.algorithms.plan.Skip;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.function.Function;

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
  void print(boolean all, PrintWriter out) {
    var terminal = new Terminal();
    changes.print(all, terminal, terminal::addText);
    terminal.sentences(refusalHeading, new ClusterView(all).gathered(skips()), Function.identity());
    terminal.add(comparison);
    summary.forEach(terminal::line);
    terminal.printTo(out);
  }

  void writeReport(Writer out) throws IOException {
    Listing refused = Listing.of(refusalHeading, "Container", skips());
    List<Report.Section> sections = Listing.sections(refused, changes, hosts.listing());
    Report.write(title, summary, comparison, hosts.charts(), sections, out);
  }

  private List<Skip> skips() {
    List<String> names = hosts.cluster().containers().names();
    return refusals.stream()
        .map(one -> new Skip(names.get(one.container()), one.reason()))
        .toList();
  }
}
