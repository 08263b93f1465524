package dev.trimtab.connectors.simulation;

import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;

/** The time that a trace covers, which starts again whenever it ends. */
final class Loop {
  private final long start;
  private final long seconds;

  /** Series are mostly sampled together, so sharing their times halves a large history. */
  private final AtomicReference<long[]> latestTimes = new AtomicReference<>(new long[0]);

  Loop(long start, long seconds) {
    this.start = start;
    this.seconds = seconds;
  }

  long seconds() {
    return seconds;
  }

  long end() {
    return start + seconds;
  }

  Load playing(Usage recorded) {
    return (from, to) ->
        new Usage(play(recorded.cpuCores(), from, to), play(recorded.memoryBytes(), from, to));
  }

  private Series play(Series recorded, long from, long to) {
    if (to <= end()) {
      return recorded.since(from).before(to);
    }
    long firstShift = Math.max(0, (from - start) / seconds) * seconds;
    long[] shifts =
        LongStream.iterate(firstShift, by -> start + by < to, by -> by + seconds).toArray();
    int size = Arrays.stream(shifts).mapToInt(by -> lap(recorded, by, from, to).size()).sum();
    long[] times = new long[size];
    double[] values = new double[size];
    int next = 0;
    for (long shift : shifts) {
      Series lap = lap(recorded, shift, from, to);
      for (int i = 0; i < lap.size(); i++, next++) {
        times[next] = lap.time(i) + shift;
        values[next] = lap.value(i);
      }
    }
    return Series.of(
        latestTimes.updateAndGet(old -> Arrays.equals(old, times) ? old : times), values);
  }

  private static Series lap(Series recorded, long shift, long from, long to) {
    return recorded.since(from - shift).before(to - shift);
  }
}
