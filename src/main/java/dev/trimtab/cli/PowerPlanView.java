package dev.trimtab.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Chart;
import dev.trimtab.algorithms.plan.HostWatts;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Shortfall;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.algorithms.power.trace.Migration;
import dev.trimtab.algorithms.power.trace.TracePlanning.Planned;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.cli.Grid.Entry;
import dev.trimtab.connectors.tables.CloudFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** One plan of migrations, in the terminal and in the report. */
final class PowerPlanView {
  private static final String ALONE = "Left alone";

  /** A host, and the watts that it is expected to draw once the plan is carried out. */
  private record Row(String name, HostWatts.Draw draw, double after, Optional<String> mark) {
    double excess(double watts) {
      return Math.max(0, watts - draw.limit());
    }

    double leastRoom() {
      return draw.limit() - Math.max(draw.expected(), after);
    }
  }

  private final CloudNotes notes;
  private final VmMethod method;
  private final Optional<String> drain;
  private final Planned planned;
  private final List<Migration> migrations;
  private final boolean full;
  private final List<Shortfall> shortfalls;

  /** Those that the plan changes come first, and then the hottest. */
  private final List<Row> rows;

  PowerPlanView(
      CloudFiles files,
      VmMethod method,
      Optional<String> drain,
      LimitPolicy limits,
      Planned planned) {
    this.notes = new CloudNotes(files);
    this.method = method;
    this.drain = drain;
    this.planned = planned;
    migrations = planned.migrations();
    full = planned.proposal().actions().size() >= limits.maxActions();
    var targets = planned.proposal().actions().stream().map(Action::target).collect(toSet());
    Overview overview = planned.proposal().presenter().of(targets);
    shortfalls = overview.shortfalls();
    HostWatts watts = overview.watts().orElseThrow();
    Map<String, Double> added = watts.added();
    rows =
        watts.hosts().stream()
            .map(host -> row(host, added.getOrDefault(host.name(), 0.0)))
            .sorted(
                Comparator.comparing((Row row) -> !drain.equals(Optional.of(row.name)))
                    .thenComparing(row -> row.leastRoom() >= 0 && !added.containsKey(row.name))
                    .thenComparingDouble(Row::leastRoom))
            .toList();
  }

  List<Migration> migrations() {
    return migrations;
  }

  /** A full plan leaves hot hosts to the next, so they are not beyond help. */
  boolean fallsShort() {
    return !shortfalls.isEmpty() && (drain.isPresent() || !full);
  }

  void print(boolean all, PrintWriter out) {
    var terminal = new Terminal();
    moves().print(all, terminal, terminal::addText);
    for (Shortfall one : shortfalls) {
      terminal.sentences(
          one.heading(), new ClusterView(all).gathered(one.targets()), Function.identity());
    }
    terminal.sentences(ALONE, new ClusterView(all).gathered(leftAlone()), Function.identity());
    hosts().print(all, terminal, terminal::add);
    terminal.add(comparison());
    summary().forEach(terminal::line);
    terminal.printTo(out);
  }

  void writeReport(Writer out) throws IOException {
    List<Listing> listings = new ArrayList<>();
    for (Shortfall one : shortfalls) {
      listings.add(Listing.of(one.heading(), drain.isPresent() ? "VM" : "Host", one.targets()));
    }
    listings.addAll(List.of(moves(), hosts(), Listing.of(ALONE, "Name", leftAlone())));
    Report.write(
        drain.map("Draining "::concat).orElse("Migrations"),
        PowerChart.explained(summary(), rows.size()),
        comparison(),
        rows.stream().limit(PowerChart.MOST).map(this::chart).toList(),
        Listing.sections(listings.toArray(Listing[]::new)),
        out);
  }

  private static Row row(HostWatts.Host host, double added) {
    HostWatts.Draw draw = host.draw().orElseThrow();
    return new Row(host.name(), draw, draw.expected() + added, host.mark());
  }

  private List<Skip> leftAlone() {
    Set<String> told =
        shortfalls.stream()
            .flatMap(one -> one.targets().stream())
            .map(Skip::target)
            .collect(toSet());
    return planned.proposal().skipped().stream()
        .filter(one -> !told.contains(one.target()))
        .toList();
  }

  private List<String> summary() {
    List<String> lines = new ArrayList<>(notes.forPlan());
    if (rows.stream().anyMatch(row -> row.draw.forecast().isPresent() && !row.draw.trusted())) {
      lines.add("A forecast in brackets has missed of late, so the plan goes by the watts.");
    }
    lines.add("Watts are modelled from the cores in use.");
    lines.add(
        "Planned %s for %s, as of %s, with the method %s."
            .formatted(
                migrations.isEmpty() ? "no move" : Words.counted(migrations.size(), "move"),
                notes.size(),
                planned.asOf(),
                method));
    if (full) {
      lines.add("The plan is full. To allow more moves, raise trimtab.limits.max-actions.");
    }
    return lines;
  }

  private Grid comparison() {
    return new Grid(
        List.of("", "Hosts over their limit", "Watts over"),
        List.of(standing("Before", row -> row.draw.expected()), standing("After", Row::after)));
  }

  private Grid.Row standing(String label, ToDoubleFunction<Row> watts) {
    var over =
        rows.stream()
            .mapToDouble(row -> row.excess(watts.applyAsDouble(row)))
            .filter(excess -> excess > 0)
            .summaryStatistics();
    return new Grid.Row(
        List.of(Entry.of(label), Entry.count(over.getCount()), watts(over.getSum())), "");
  }

  private Listing moves() {
    return new Listing(
        "Moves",
        List.of("VM", "From", "To", "Why"),
        migrations.size(),
        index -> {
          Migration one = migrations.get(index);
          return Entry.texts(one.vm(), one.from(), one.to(), one.why());
        });
  }

  private Listing hosts() {
    return new Listing(
        "Hosts",
        List.of("Host", "Watts", "Forecast", "Limit", "After"),
        rows.size(),
        index -> {
          Row row = rows.get(index);
          return List.of(
              Entry.of(row.name + row.mark.map(" (%s)"::formatted).orElse("")),
              watts(row.draw.watts()),
              forecast(row.draw),
              watts(row.draw.limit()),
              watts(row.after).after(watts(row.draw.expected())));
        });
  }

  private Chart chart(Row row) {
    Series recent = requireNonNull(planned.fleet().power().get(row.name)).recent();
    List<Chart.Line> lines = new ArrayList<>(List.of(PowerChart.area("Watts", recent)));
    if (row.after != row.draw.expected()) {
      lines.add(PowerChart.level("After the plan", row.after));
    }
    return PowerChart.of(row.name, row.draw.limit(), lines);
  }

  private static Entry forecast(HostWatts.Draw draw) {
    Optional<Entry> entry = draw.forecast().map(PowerPlanView::watts);
    return entry
        .map(one -> draw.trusted() ? one : new Entry("(" + one.text() + ")", one.number()))
        .orElse(Entry.UNKNOWN);
  }

  private static Entry watts(double watts) {
    return Entry.of(watts, 0, " W");
  }
}
