package dev.trimtab.algorithms.rightsizing;

import static java.util.Comparator.comparingDouble;

import dev.trimtab.algorithms.forecast.WorkLog;
import dev.trimtab.algorithms.series.Envelope;
import dev.trimtab.algorithms.series.Series;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.StatUtils;

/** What each kind of work took of one resource, in one workload's own history. */
final class Appetites {
  /** Too little CPU only slows a file down, so the rarest bursts are left out. */
  private static final double CPU_PERCENTILE = 95;

  private final Map<Map<String, String>, Double> byKind = new HashMap<>();
  private final double peak;

  Appetites(Envelope use, WorkLog running, Resource resource) {
    Series series = use.series();
    peak = series.peak();
    List<List<Map<String, String>>> kinds =
        series.times().mapToObj(time -> running.kindsIn(time - use.slot(), time)).toList();
    Map<Map<String, String>, Double> peakAlone = new HashMap<>();
    for (int i = 0; i < series.size(); i++) {
      if (kinds.get(i).size() == 1) {
        peakAlone.merge(kinds.get(i).get(0), series.value(i), Math::max);
      }
    }
    Map<Map<String, String>, List<Double>> samples = new HashMap<>();
    for (int i = 0; i < series.size(); i++) {
      for (Map<String, String> kind : suspects(kinds.get(i), peakAlone)) {
        samples.computeIfAbsent(kind, unused -> new ArrayList<>()).add(series.value(i));
      }
    }
    double percentile = resource == Resource.CPU ? CPU_PERCENTILE : 100;
    samples.forEach(
        (kind, values) ->
            byKind.put(
                kind,
                StatUtils.percentile(values.stream().mapToDouble(v -> v).toArray(), percentile)));
  }

  /** A kind that was never seen is taken to be as heavy as anything that was. */
  double of(Map<String, String> kind) {
    return byKind.getOrDefault(kind, peak);
  }

  boolean knows(Map<String, String> kind) {
    return byKind.containsKey(kind);
  }

  /** A shared sample counts for the heaviest of its kinds, and for any never seen alone. */
  private static List<Map<String, String>> suspects(
      List<Map<String, String>> kinds, Map<Map<String, String>, Double> peakAlone) {
    List<Map<String, String>> suspects = new ArrayList<>(kinds);
    suspects.removeIf(peakAlone::containsKey);
    kinds.stream()
        .filter(peakAlone::containsKey)
        .max(comparingDouble(kind -> peakAlone.getOrDefault(kind, 0.0)))
        .ifPresent(suspects::add);
    return suspects;
  }
}
