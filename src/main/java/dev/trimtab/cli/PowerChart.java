package dev.trimtab.cli;

import dev.trimtab.algorithms.plan.Chart;
import dev.trimtab.algorithms.series.Series;
import java.util.List;
import java.util.stream.Stream;

/** One host's watts against its limit. */
final class PowerChart {
  /** A report has charts for so many hosts, the hottest first. */
  static final int MOST = 12;

  private static final int OTHER_PEN = 1;
  private static final int LIMIT_PEN = 2;
  private static final int SPANS = 360;

  private PowerChart() {}

  static Chart of(String host, double limitWatts, List<Chart.Line> lines) {
    Chart.Line limit = Chart.level("Limit", LIMIT_PEN, limitWatts);
    return new Chart(host, "W", Stream.concat(lines.stream(), Stream.of(limit)).toList());
  }

  /** The summary, with what a reader of the charts should know. */
  static List<String> explained(List<String> summary, int hosts) {
    String which = hosts > MOST ? " They are of the first " + MOST + " hosts in the table." : "";
    String note = "Where samples crowd, the charts show the highest." + which;
    return Stream.concat(summary.stream(), Stream.of(note)).toList();
  }

  static Chart.Line level(String label, double watts) {
    return Chart.level(label, OTHER_PEN, Math.rint(watts));
  }

  static Chart.Line area(String label, Series watts) {
    return Chart.peaks(label, watts, 1, SPANS);
  }

  static Chart.Line line(String label, Series watts) {
    var peaks = (Chart.Spans) area(label, watts);
    return new Chart.Spans(label, "line", OTHER_PEN, peaks.start(), peaks.step(), peaks.values());
  }
}
