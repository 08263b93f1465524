package dev.trimtab.connectors.load;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.trimtab.algorithms.forecast.WorkLog;
import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.series.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** Workers' reports, oldest first, as a planner reads them. */
public record MeasuredLoad(List<Sample> samples) {
  /** All that one worker reported in the five minutes from this epoch second. */
  public record Sample(long time, LoadReport report) {
    public static final long SECONDS = 300;
  }

  /** Each worker is a replica. */
  public List<Usage> usage() {
    return samples.stream()
        .collect(groupingBy(sample -> sample.report().worker(), TreeMap::new, toList()))
        .values()
        .stream()
        .map(own -> new Usage(series(own, LoadReport::cores), series(own, LoadReport::peakBytes)))
        .toList();
  }

  /** What any worker had in hand. */
  public WorkLog running() {
    NavigableMap<Long, List<Map<String, String>>> kinds = new TreeMap<>();
    for (Sample sample : samples) {
      kinds.computeIfAbsent(sample.time(), t -> new ArrayList<>()).addAll(sample.report().kinds());
    }
    return new WorkLog(kinds);
  }

  private static Series series(List<Sample> own, ToDoubleFunction<LoadReport> value) {
    return Series.of(
        own.stream().mapToLong(Sample::time).toArray(),
        own.stream().map(Sample::report).mapToDouble(value).toArray());
  }
}
