package dev.trimtab.cli;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.green.model.Timetable;
import dev.trimtab.algorithms.green.planning.EpochOverview;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.plan.Chart;
import dev.trimtab.algorithms.plan.Figure;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Timeline;
import dev.trimtab.cli.Grid.Entry;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An epoch or a replay beside running at once, in the terminal and in the report. */
final class GreenView {
  private final GreenResult result;
  private final EpochPlan plan;
  private final Figure goal;
  private final Timeline timeline;

  GreenView(GreenResult result, String currency) {
    this.result = result;
    plan = result.plan();
    Overview overview = new EpochOverview(plan, currency, Job::id).overview();
    goal = overview.figures().get(0);
    timeline = overview.timeline().orElseThrow();
  }

  void print(boolean all, PrintWriter out) {
    var terminal = new Terminal();
    if (all || !result.replayed()) {
      jobs().print(all, terminal, terminal::add);
    }
    late().print(all, terminal, terminal::addText);
    terminal.add(comparison());
    summary().forEach(terminal::line);
    terminal.printTo(out);
  }

  void writeReport(Writer out) throws IOException {
    List<Chart> lanes = new ArrayList<>();
    for (Timeline.Lane lane : timeline.lanes()) {
      // A replay has no one epoch whose end could be marked.
      List<Chart.Mark> marks = result.replayed() ? List.of() : lane.marks();
      lanes.add(new Chart(lane.title(), lane.unit(), List.copyOf(lane.series()), marks));
    }
    lanes.add(
        new Chart(
            "Jobs that wait",
            "",
            List.of(
                waiting("Waiting", 0, plan.timetable().bookings()),
                waiting("Waiting if run at once", 2, plan.atOnce().bookings()))));
    // The terminal leaves its last line in view, and a page its first.
    List<String> summary = summary();
    Collections.rotate(summary, 1);
    Report.writeLanes(
        result.replayed() ? "Replay of green epochs" : "Plan of a green epoch",
        summary,
        comparison(),
        lanes,
        Listing.sections(late(), jobs()),
        out);
  }

  private List<String> summary() {
    List<String> lines = new ArrayList<>(result.notes());
    if (!result.replayed() && !plan.late().isEmpty()) {
      lines.add("%s cannot start in time.".formatted(Words.counted(plan.late().size(), "job")));
    }
    double stored = plan.balance().split().gridStoredKwh();
    if (stored >= 0.05) {
      lines.add(
          "Of the grid's energy, %s goes into the battery."
              .formatted(Entry.of(stored, 1, " kWh").text()));
    }
    if (!plan.timetable().bookings().isEmpty()) {
      lines.add(
          "Jobs wait %s on average, and %s if run at once."
              .formatted(meanWait(plan.timetable()), meanWait(plan.atOnce())));
    }
    lines.add(saving());
    return lines;
  }

  private static String meanWait(Timetable timetable) {
    return hours(
            timetable.bookings().stream()
                .mapToLong(one -> one.run().waitSeconds())
                .average()
                .orElse(0))
        .text();
  }

  private String saving() {
    double saved = goal.before() - goal.after();
    Entry amount = Entry.of(Math.abs(saved), decimals(goal), " " + goal.unit());
    String what =
        plan.epoch().goal() == Goal.GRID ? "grid energy" : goal.what().toLowerCase(Locale.ROOT);
    if (!timeline.totals().contains(goal)) {
      return "With no feed to tell, the saving in %s is not known.".formatted(what);
    }
    if (Math.round(saved * Math.pow(10, decimals(goal))) == 0) {
      return "Against running at once, %s stays the same.".formatted(what);
    }
    String share =
        goal.before() > 0
            ? ", or " + Entry.of(100 * Math.abs(saved) / goal.before(), 1, "%").text()
            : "";
    return "Against running at once, %s %s by %s%s."
        .formatted(what, saved > 0 ? "falls" : "rises", amount.text(), share);
  }

  private Grid comparison() {
    return new Grid(
        List.of("", "At once", result.replayed() ? "Replayed" : "Planned", "Change"),
        timeline.totals().stream().map(GreenView::row).toList());
  }

  private static Grid.Row row(Figure total) {
    int decimals = decimals(total);
    return new Grid.Row(
        List.of(
            Entry.of(total.what() + ", " + total.unit()),
            Entry.of(total.before(), decimals, ""),
            Entry.of(total.after(), decimals, ""),
            Entry.of(total.after() - total.before(), decimals, "")),
        "");
  }

  private static int decimals(Figure figure) {
    return figure.unit().equals("kWh") ? 1 : 2;
  }

  private Listing late() {
    return Listing.of("Late jobs", "Late job", plan.late());
  }

  private Listing jobs() {
    List<Booking> bookings = plan.timetable().bookings();
    Map<Job, Long> atOnce =
        plan.atOnce().bookings().stream().collect(toMap(Booking::job, Booking::start, Math::min));
    return new Listing(
        "Jobs",
        List.of("Job", "Comes", "Starts", "Later than at once", "Processors", "Runs"),
        bookings.size(),
        index -> {
          Booking one = bookings.get(index);
          return List.of(
              Entry.of(one.job().id()),
              time(one.job().submit()),
              time(one.start()),
              hours((double) one.start() - atOnce.getOrDefault(one.job(), one.start())),
              Entry.count(one.processors()),
              hours((double) one.seconds()));
        });
  }

  /** Those that have come and not started, as each slot begins. */
  private Chart.Line waiting(String label, int pen, List<Booking> bookings) {
    Slots slots = plan.outlook().slots();
    int[] changes = new int[slots.count() + 2];
    for (Booking one : bookings) {
      changes[firstEdgeFrom(one.job().submit())]++;
      changes[firstEdgeFrom(one.start())]--;
    }
    List<@Nullable Number> counts = new ArrayList<>();
    for (int edge = 0, count = 0; edge <= slots.count(); edge++) {
      count += changes[edge];
      counts.add(count);
    }
    List<Long> edges = IntStream.rangeClosed(0, slots.count()).mapToObj(slots::start).toList();
    return Chart.steps(label, pen, edges, counts);
  }

  private int firstEdgeFrom(long time) {
    Slots slots = plan.outlook().slots();
    return time <= slots.from() ? 0 : Math.min(slots.count(), slots.indexOf(time - 1)) + 1;
  }

  private static Entry time(long time) {
    return new Entry(Instant.ofEpochSecond(time).toString(), (double) time);
  }

  private static Entry hours(double seconds) {
    return Entry.of(seconds / 3600.0, 1, " h");
  }
}
