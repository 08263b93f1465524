package dev.trimtab.cli;

import static java.util.stream.Collectors.groupingBy;

import dev.trimtab.algorithms.rightsizing.RequestChange;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.rightsizing.Workload;
import dev.trimtab.algorithms.series.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One series' charts in the form that charts.js draws: CPU in millicores, memory in MiB. */
record Charts(Charts.Chart cpu, Charts.Chart memory) {
  /** The points of a whole report, which keeps it to a few megabytes. */
  private static final int POINTS = 1_000_000;

  private static final int FEWEST_SPANS = 24;
  private static final int MOST_SPANS = 1000;

  record Chart(Peaks usage, List<Level> levels) {}

  /** The highest sample in each span of {@code step} seconds; -1 where there is none. */
  record Peaks(long start, long step, List<Long> values) {}

  /** A value that holds from each time to the next; 0 where it is not set. */
  record Level(String label, List<Long> times, List<Long> values) {}

  static Map<String, Charts> bySeries(List<Workload> workloads, List<Findings.Requests> requests) {
    int spans = Math.max(FEWEST_SPANS, Math.min(MOST_SPANS, POINTS / (2 * workloads.size())));
    Map<String, Charts> charts = new LinkedHashMap<>();
    for (Workload workload : workloads) {
      for (Usage usage : workload.usage()) {
        var cpu = new Chart(peaks(usage.cpuCores(), 1000, spans), new ArrayList<>());
        var memory =
            new Chart(peaks(usage.memoryBytes(), 1.0 / Resources.MIB, spans), new ArrayList<>());
        charts.put(workload.name(), new Charts(cpu, memory));
      }
    }
    for (Findings.Requests line : requests) {
      Map<String, List<RequestChange>> changes =
          line.changes().stream().collect(groupingBy(RequestChange::workload));
      charts.forEach((name, own) -> own.add(line.label(), changes.getOrDefault(name, List.of())));
    }
    return charts;
  }

  private void add(String label, List<RequestChange> changes) {
    List<Long> times = changes.stream().map(change -> change.time().getEpochSecond()).toList();
    List<Resources> requests = changes.stream().map(RequestChange::requests).toList();
    cpu.levels.add(new Level(label, times, requests.stream().map(Resources::millicores).toList()));
    memory.levels.add(new Level(label, times, requests.stream().map(Charts::mebibytes).toList()));
  }

  private static long mebibytes(Resources requests) {
    return Math.round(requests.memoryBytes() / (double) Resources.MIB);
  }

  /** Peaks, because a mean would hide just the samples that requests are sized for. */
  private static Peaks peaks(Series series, double scale, int spans) {
    if (series.isEmpty()) {
      return new Peaks(0, 1, List.of());
    }
    long start = series.time(0);
    long length = series.time(series.size() - 1) - start;
    long step = Math.max(length / spans + 1, length / Math.max(1, series.size() - 1));
    long[] peaks = new long[(int) (length / step) + 1];
    Arrays.fill(peaks, -1);
    for (int i = 0; i < series.size(); i++) {
      int span = (int) ((series.time(i) - start) / step);
      peaks[span] = Math.max(peaks[span], Math.round(series.value(i) * scale));
    }
    return new Peaks(start, step, Arrays.stream(peaks).boxed().toList());
  }
}
