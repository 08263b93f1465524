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
  static final int AFTER_PEN = 3;
  private static final int LIMIT_PEN = 2;
  private static final int SPANS = 360;

  private PowerChart() {}

  static Chart of(String host, double limitWatts, List<Chart.Line> lines) {
    Chart.Line limit = Chart.level("Limit", LIMIT_PEN, limitWatts);
    return new Chart(host, "W", Stream.concat(lines.stream(), Stream.of(limit)).toList());
  }

  static Chart.Line area(String label, Series watts) {
    return Chart.peaks(label, watts, 1, SPANS);
  }

  static Chart.Line line(String label, Series watts) {
    var peaks = (Chart.Spans) area(label, watts);
    return new Chart.Spans(label, "line", OTHER_PEN, peaks.start(), peaks.step(), peaks.values());
  }
}
