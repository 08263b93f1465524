package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.series.Series;
import java.util.ArrayList;
import java.util.List;

/** The VPA's recommender for one container. It remembers, so it reads each sample only once. */
final class VpaRecommender {
  static final Resources FLOORS = new Resources(25, 250 * Resources.MIB);

  private static final long MINUTE = 60;
  private static final long DAY = 86_400;
  private static final double CPU_WEIGHT = 0.1;
  private static final double MARGIN = 0.15;

  private final DecayingHistogram cpu;
  private final DecayingHistogram memory;
  private final List<Replica> replicas = new ArrayList<>();
  private long firstSample = Long.MAX_VALUE;
  private long lastSample = Long.MIN_VALUE;
  private long sampledSeconds;

  /** No sample may be older than {@code start}. */
  VpaRecommender(long start) {
    cpu = new DecayingHistogram(0.01, start);
    memory = new DecayingHistogram(1e7, start);
  }

  /** Reads what is new. Replicas must keep their places in the list from call to call. */
  void read(List<Usage> usage) {
    for (int i = 0; i < usage.size(); i++) {
      if (i == replicas.size()) {
        replicas.add(new Replica());
      }
      replicas.get(i).readCpu(usage.get(i).cpuCores());
      replicas.get(i).readMemory(usage.get(i).memoryBytes());
    }
  }

  /** With a day of history, a steady core gives a target of 1168m and bounds of 1165m and 2336m. */
  Estimate estimate(Resource resource) {
    double days = (double) Math.min(lastSample - firstSample, sampledSeconds) / DAY;
    double doubt = 1 + 0.001 / days;
    long floor = resource.of(FLOORS);
    return new Estimate(
        Math.max(floor, withMargin(resource, 0.9)),
        Math.max(floor, (long) (withMargin(resource, 0.5) / (doubt * doubt))),
        Math.max(floor, (long) (withMargin(resource, 0.95) * (1 + 1 / days))),
        0,
        "the VPA takes the 90th percentile plus 15%");
  }

  private long withMargin(Resource resource, double share) {
    long base =
        (long) resource.asRequest((resource == Resource.CPU ? cpu : memory).percentile(share));
    return base + (long) (MARGIN * base);
  }

  private final class Replica {
    private long nextCpu = Long.MIN_VALUE;
    private long lastStep = MINUTE;
    private long nextMemory = Long.MIN_VALUE;
    private long windowEnd = Long.MIN_VALUE;
    private double windowPeak;

    void readCpu(Series cores) {
      Series fresh = cores.since(nextCpu);
      for (int i = 0; i < fresh.size(); i++) {
        long time = fresh.time(i);
        // The VPA samples each minute, so a rarer sample stands for several; a gap stands for none.
        long step = nextCpu == Long.MIN_VALUE ? MINUTE : time - nextCpu + 1;
        sampledSeconds += Math.min(step, lastStep);
        lastStep = step;
        cpu.add(fresh.value(i), CPU_WEIGHT, time);
        firstSample = Math.min(firstSample, time);
        lastSample = Math.max(lastSample, time);
        nextCpu = time + 1;
      }
    }

    /** Only each day's peak counts, dated at the day's end. Days start at the first sample. */
    void readMemory(Series bytes) {
      Series fresh = bytes.since(nextMemory);
      for (int i = 0; i < fresh.size(); i++) {
        long time = fresh.time(i);
        double value = fresh.value(i);
        if (time >= windowEnd) {
          long intoWindow = windowEnd == Long.MIN_VALUE ? 0 : (time - windowEnd) % DAY;
          windowEnd = time - intoWindow + DAY;
          countPeak(value);
        } else if (value > windowPeak) {
          memory.add(windowPeak, -1, windowEnd);
          countPeak(value);
        }
        nextMemory = time + 1;
      }
    }

    private void countPeak(double bytes) {
      windowPeak = bytes;
      memory.add(bytes, 1, windowEnd);
    }
  }
}
