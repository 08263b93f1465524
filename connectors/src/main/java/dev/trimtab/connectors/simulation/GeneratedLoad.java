package dev.trimtab.connectors.simulation;

import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.stream.LongStream;

/** A load that changes every minute from its birth on, and is sampled every five. */
record GeneratedLoad(long born, Curve cpuCores, Curve memoryBytes) implements Load {
  private static final long SAMPLE_SECONDS = 300;
  private static final long DEMAND_SECONDS = 60;

  @Override
  public Usage samples(long from, long to) {
    return every(SAMPLE_SECONDS, from, to);
  }

  @Override
  public Usage demand(long from, long to) {
    return every(DEMAND_SECONDS, from, to);
  }

  private Usage every(long step, long from, long to) {
    long first = Math.floorDiv(Math.max(born, from) + step - 1, step) * step;
    long[] times = LongStream.iterate(first, time -> time < to, time -> time + step).toArray();
    return new Usage(read(cpuCores, times), read(memoryBytes, times));
  }

  private static Series read(Curve curve, long[] times) {
    return Series.of(times, Arrays.stream(times).mapToDouble(curve::at).toArray());
  }
}
