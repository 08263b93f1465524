package dev.trimtab.cli;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.trimtab.algorithms.plan.Chart;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.trace.Course;
import dev.trimtab.algorithms.power.trace.Migration;
import dev.trimtab.cli.Grid.Entry;
import dev.trimtab.connectors.tables.CloudFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A replay of migrations beside never migrating, in the terminal and in the report. */
final class PowerReplayView {
  private static final String NEVER = "Never migrating";

  /** A trace starts from a placing that no method chose, and with no history. */
  private static final Duration SETTLING = Duration.ofDays(2);

  private final CloudNotes notes;
  private final List<Host> hosts;
  private final String method;
  private final Course ours;
  private final Course never;
  private final List<Integer> hottestFirst;

  PowerReplayView(CloudFiles files, String method, Course ours, Course never) {
    this.notes = new CloudNotes(files);
    this.hosts = files.trace().inventory().hosts();
    this.method = method;
    this.ours = ours;
    this.never = never;
    double[] heat =
        IntStream.range(0, hosts.size())
            .mapToDouble(host -> ours.excess(host).wattHours() + never.excess(host).wattHours())
            .toArray();
    hottestFirst =
        IntStream.range(0, hosts.size())
            .boxed()
            .sorted(Comparator.comparingDouble(host -> -heat[host]))
            .toList();
  }

  void print(boolean all, PrintWriter out) {
    var terminal = new Terminal();
    if (all) {
      moves().print(true, terminal, terminal::addText);
    }
    hosts().print(all, terminal, terminal::add);
    terminal.add(comparison());
    summary().forEach(terminal::line);
    terminal.printTo(out);
  }

  void writeReport(Writer out) throws IOException {
    List<Chart> charts = hottestFirst.stream().limit(PowerChart.MOST).map(this::chart).toList();
    List<Report.Section> sections = Listing.sections(hosts(), moves());
    Report.write(
        "Replay of migrations",
        PowerChart.explained(summary(), hosts.size()),
        comparison(),
        charts,
        sections,
        out);
  }

  private List<String> summary() {
    List<String> lines = new ArrayList<>(notes.forReplay());
    lines.add(
        "Replayed %s, from %s to %s, with the method %s."
            .formatted(notes.size(), ours.start(), ours.end(), method));
    lines.add("Watts are modelled from the cores in use, and a move takes no time.");
    return lines;
  }

  private Grid comparison() {
    String label = "Method " + method;
    List<Grid.Row> rows = new ArrayList<>(List.of(row(label, ours), row(NEVER, never)));
    Instant settled = ours.start().plus(SETTLING);
    if (settled.isBefore(ours.end())) {
      rows.add(row(label + ", from day 3", ours.since(settled)));
      rows.add(row(NEVER + ", from day 3", never.since(settled)));
    }
    return new Grid(List.of("", "Wh over the limit", "Hot minutes", "Moves", "per VM-week"), rows);
  }

  private static Grid.Row row(String label, Course course) {
    Course.Excess excess = course.excess();
    return new Grid.Row(
        List.of(
            Entry.of(label),
            wattHours(excess),
            minutes(excess),
            Entry.count(course.migrations().size()),
            Entry.of(course.movesPerVmWeek(), 2, "")),
        "");
  }

  private Listing hosts() {
    Map<String, Long> left =
        ours.migrations().stream().collect(groupingBy(Migration::from, counting()));
    Map<String, Long> came =
        ours.migrations().stream().collect(groupingBy(Migration::to, counting()));
    return new Listing(
        "Hosts",
        List.of(
            "Host", "Limit", "Wh over", "if never", "Hot minutes", "if never", "Moves out", "in"),
        hosts.size(),
        rank -> {
          int host = hottestFirst.get(rank);
          String name = hosts.get(host).name();
          return List.of(
              Entry.of(name),
              Entry.of(ours.ratings().get(host).limitWatts(), 0, " W"),
              wattHours(ours.excess(host)),
              wattHours(never.excess(host)),
              minutes(ours.excess(host)),
              minutes(never.excess(host)),
              Entry.count(left.getOrDefault(name, 0L)),
              Entry.count(came.getOrDefault(name, 0L)));
        });
  }

  private Listing moves() {
    return new Listing(
        "Moves",
        List.of("Time", "VM", "From", "To", "Why"),
        ours.migrations().size(),
        index -> {
          Migration one = ours.migrations().get(index);
          return Entry.texts(one.time().toString(), one.vm(), one.from(), one.to(), one.why());
        });
  }

  private Chart chart(int host) {
    return PowerChart.of(
        hosts.get(host).name(),
        ours.ratings().get(host).limitWatts(),
        List.of(
            PowerChart.area("Method " + method, ours.watts().get(host)),
            PowerChart.line(NEVER, never.watts().get(host))));
  }

  private static Entry wattHours(Course.Excess excess) {
    return Entry.count(Math.round(excess.wattHours()));
  }

  private static Entry minutes(Course.Excess excess) {
    return Entry.count(excess.hot().toMinutes());
  }
}
