package dev.trimtab.connectors.simulation;

import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.series.Series;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** The time that a trace covers, which starts again whenever it ends. */
record Loop(long start, long seconds) {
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
    LongStream.Builder times = LongStream.builder();
    DoubleStream.Builder values = DoubleStream.builder();
    long lapsBefore = Math.max(0, (from - start) / seconds);
    for (long shift = lapsBefore * seconds; start + shift < to; shift += seconds) {
      Series lap = recorded.since(from - shift).before(to - shift);
      for (int i = 0; i < lap.size(); i++) {
        times.add(lap.time(i) + shift);
        values.add(lap.value(i));
      }
    }
    return Series.of(times.build().toArray(), values.build().toArray());
  }
}
