package dev.trimtab.cli;

import dev.trimtab.algorithms.dispatch.DispatchMethod;
import dev.trimtab.algorithms.dispatch.Waits;
import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Ran;
import dev.trimtab.cli.Grid.Entry;
import dev.trimtab.connectors.tables.SwfFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** A replay of a log beside EASY's and the log's own waits, in the terminal and in the report. */
final class DispatchView {
  private static final long MINUTE = 60;
  private static final long HOUR = 3600;
  private static final long DAY = 24 * HOUR;

  private final SwfFile file;
  private final List<Finished> log;
  private final DispatchMethod method;
  private final Schedule ours;
  private final Schedule easy;
  private final List<Schedule> all = new ArrayList<>();

  DispatchView(SwfFile file, DispatchMethod method, List<Ran> runs, List<Ran> easyRuns) {
    this.file = file;
    this.log = file.log().jobs();
    this.method = method;
    this.ours = Schedule.of("Method " + method, log, runs);
    this.easy = Schedule.of("EASY backfilling", log, easyRuns);
    all.add(ours);
    if (method != DispatchMethod.EASY) {
      all.add(easy);
    }
    if (!file.waits().isEmpty()) {
      all.add(new Schedule("As recorded", log, file.waits()::get));
    }
  }

  void print(boolean everyUser, PrintWriter out) {
    var terminal = new Terminal();
    if (everyUser) {
      byUser().print(true, terminal, terminal::add);
    }
    byRunTime().print(true, terminal, terminal::add);
    byWidth().print(true, terminal, terminal::add);
    terminal.add(comparison());
    summary().forEach(terminal::line);
    terminal.printTo(out);
  }

  void writeReport(Writer out) throws IOException {
    Report.write(
        "Replay of jobs",
        summary(),
        comparison(),
        new DispatchCharts(file.log(), all).charts(),
        Listing.sections(byRunTime(), byWidth(), byUser()),
        out);
  }

  private List<String> summary() {
    List<String> lines = new ArrayList<>(file.notes());
    long span = log.get(log.size() - 1).job().submit() - log.get(0).job().submit();
    lines.add(
        "Replayed %s of %s on %s, with the method %s."
            .formatted(
                Words.counted(log.size(), "job"),
                Words.counted(span / DAY + 1, "day"),
                Words.counted(processors(), "processor"),
                method));
    lines.add("Slowdown is a job's wait and run over its run, which counts as 10 s at least.");
    return lines;
  }

  private Grid comparison() {
    List<Grid.Row> rows = new ArrayList<>();
    for (Schedule schedule : all) {
      Waits waits = schedule.waits();
      List<Entry> entries =
          List.of(
              Entry.of(schedule.label()),
              slowdown(waits),
              time(waits.meanSeconds()),
              time((double) waits.longestSeconds()));
      rows.add(new Grid.Row(entries, ""));
    }
    return new Grid(List.of("", "Mean slowdown", "Mean wait", "Longest wait"), rows);
  }

  private Listing byRunTime() {
    return byBounds(
        "By run time",
        "Run time",
        List.of("Up to 1 min", "Up to 10 min", "Up to 1 h", "Up to 6 h", "Over 6 h"),
        new long[] {MINUTE, 10 * MINUTE, HOUR, 6 * HOUR},
        Finished::runSeconds);
  }

  private Listing byWidth() {
    long[] bounds = {1, processors() / 16, processors() / 4, processors() / 2};
    List<String> names = new ArrayList<>();
    for (long bound : bounds) {
      names.add(bound == 1 ? "1" : "Up to " + Words.number(bound));
    }
    names.add("Up to " + Words.number(processors()));
    return byBounds("By width", "Processors", names, bounds, one -> one.job().processors());
  }

  /** There is a name for each bound, and one for what is beyond them. */
  private Listing byBounds(
      String label,
      String heading,
      List<String> names,
      long[] bounds,
      ToLongFunction<Finished> of) {
    return listing(
        label,
        heading,
        names,
        job -> {
          long amount = of.applyAsLong(log.get(job));
          int group = 0;
          while (group < bounds.length && amount > bounds[group]) {
            group++;
          }
          return group;
        });
  }

  /** The user with most jobs comes first. */
  private Listing byUser() {
    Map<String, List<Integer>> jobsOf = new LinkedHashMap<>();
    for (int job = 0; job < log.size(); job++) {
      jobsOf.computeIfAbsent(log.get(job).job().user(), any -> new ArrayList<>()).add(job);
    }
    List<Map.Entry<String, List<Integer>>> users = new ArrayList<>(jobsOf.entrySet());
    users.sort(Comparator.comparingInt(user -> -user.getValue().size()));
    int[] userOf = new int[log.size()];
    for (int user = 0; user < users.size(); user++) {
      for (int job : users.get(user).getValue()) {
        userOf[job] = user;
      }
    }
    List<String> names =
        users.stream().map(user -> user.getKey().isEmpty() ? "Unknown" : user.getKey()).toList();
    return listing("By user", "User", names, job -> userOf[job]);
  }

  private Listing listing(
      String label, String heading, List<String> names, IntUnaryOperator groupOf) {
    Waits[] own = ours.waitsBy(names.size(), groupOf);
    Waits[] easys = easy.waitsBy(names.size(), groupOf);
    int[] shown = IntStream.range(0, names.size()).filter(group -> own[group].jobs() > 0).toArray();
    return new Listing(
        label,
        List.of(heading, "Jobs", "Slowdown", "EASY's", "Mean wait", "EASY's", "Longest", "EASY's"),
        shown.length,
        row -> {
          int group = shown[row];
          return List.of(
              Entry.of(names.get(group)),
              Entry.count(own[group].jobs()),
              slowdown(own[group]),
              slowdown(easys[group]),
              time(own[group].meanSeconds()),
              time(easys[group].meanSeconds()),
              time((double) own[group].longestSeconds()),
              time((double) easys[group].longestSeconds()));
        });
  }

  private int processors() {
    return file.log().processors().orElseThrow();
  }

  private static Entry slowdown(Waits waits) {
    return Entry.of(waits.meanSlowdown(), 1, "");
  }

  private static Entry time(double seconds) {
    Entry shown =
        seconds < 2 * MINUTE
            ? Entry.of(seconds, 0, " s")
            : seconds < 2 * HOUR
                ? Entry.of(seconds / MINUTE, 0, " min")
                : Entry.of(seconds / HOUR, 1, " h");
    return new Entry(shown.text(), seconds);
  }
}
