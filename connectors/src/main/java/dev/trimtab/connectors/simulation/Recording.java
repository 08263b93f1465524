package dev.trimtab.connectors.simulation;

import static java.util.Comparator.comparingInt;

import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.containers.Container;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** Turns a trace into a scenario. */
final class Recording {
  /** The clock starts a day before the trace ends, or an eighth of it if that is less. */
  private static final long LONGEST_FUTURE = Duration.ofDays(1).toSeconds();

  private static final int FUTURE_PARTS = 8;

  /** A cautious person takes the peak, adds half, and rounds up: 0.4 cores become 750m. */
  private static final double CAUTION = 1.5;

  private static final long ROUND_MILLICORES = 250;
  private static final long ROUND_BYTES = 256L << 20;

  private final SortedMap<String, Usage> trace;
  private final List<Series> series;
  private final Loop loop;

  Recording(SortedMap<String, Usage> trace) {
    this.trace = trace;
    this.series =
        trace.values().stream()
            .flatMap(usage -> Stream.of(usage.cpuCores(), usage.memoryBytes()))
            .filter(one -> !one.isEmpty())
            .toList();
    if (series.stream().allMatch(one -> one.size() < 2)) {
      throw new IllegalArgumentException(
          "The trace is too short to simulate: no series has more than one sample.");
    }
    long first = series.stream().mapToLong(one -> one.time(0)).min().orElseThrow();
    long last = series.stream().mapToLong(one -> one.time(one.size() - 1)).max().orElseThrow();
    this.loop = new Loop(first, last + medianStep() - first);
  }

  Scenario scenario(Map<String, Resources> requests) {
    Set<String> taken = new HashSet<>(trace.keySet());
    List<Workload> workloads = new ArrayList<>();
    trace.forEach(
        (key, usage) -> {
          String name = Container.isName(key) ? key : claimName(key, taken);
          workloads.add(
              new Workload(
                  name,
                  Map.of("app", Workload.appOf(name)),
                  Map.of(),
                  Objects.requireNonNullElseGet(requests.get(key), () -> cautious(usage)),
                  List.of(loop.playing(usage))));
        });
    long start = loop.end() - Math.min(LONGEST_FUTURE, loop.seconds() / FUTURE_PARTS);
    return new Scenario(
        "the trace %08x".formatted(fingerprint()), Instant.ofEpochSecond(start), workloads);
  }

  private long medianStep() {
    Series longest = Collections.max(series, comparingInt(Series::size));
    double[] steps =
        IntStream.range(1, longest.size())
            .mapToDouble(i -> longest.time(i) - longest.time(i - 1))
            .toArray();
    return Math.round(new Median().evaluate(steps));
  }

  private int fingerprint() {
    return series.stream().map(one -> Arrays.hashCode(one.values())).toList().hashCode();
  }

  private static String claimName(String key, Set<String> taken) {
    String workload = key.replace('/', '-');
    String name = "default/" + workload + "/main";
    for (int number = 2; !Container.isName(name) || !taken.add(name); number++) {
      name = "default/" + workload + "-" + number + "/main";
    }
    return name;
  }

  private static Resources cautious(Usage usage) {
    return new Resources(
        wellAbove(1000 * usage.cpuCores().peak(), ROUND_MILLICORES),
        wellAbove(usage.memoryBytes().peak(), ROUND_BYTES));
  }

  private static long wellAbove(double peak, long round) {
    return round * Math.max(1, (long) Math.ceil(CAUTION * peak / round));
  }
}
