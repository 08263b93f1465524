package dev.trimtab.connectors.load;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What one worker used over some seconds. It has no time of day: the server's clock gives that.
 *
 * @param kinds of the files that were in hand; none if it was idle
 */
public record LoadReport(
    String worker,
    double seconds,
    double cpuSeconds,
    long peakBytes,
    List<Map<String, String>> kinds) {
  static final int LONGEST_NAME = 200;
  private static final double MOST_SECONDS = 1e9;
  private static final double MOST_CORES = 4096;
  private static final long MOST_BYTES = 1L << 46;

  public LoadReport {
    require(!worker.isBlank() && worker.length() <= LONGEST_NAME, "a name of 1 to 200 characters");
    require(seconds > 0 && seconds <= MOST_SECONDS, "seconds above 0");
    require(
        cpuSeconds >= 0 && cpuSeconds <= MOST_CORES * Math.max(1, seconds),
        "cpuSeconds of 0 to 4,096 cores");
    require(peakBytes > 0 && peakBytes <= MOST_BYTES, "peakBytes above 0 and up to 64 TiB");
    require(
        kinds.size() <= Kinds.MOST && kinds.stream().allMatch(Kinds::fits),
        "at most 16 kinds, each of at most 16 tags of 68 characters");
    kinds = kinds.stream().<Map<String, String>>map(Map::copyOf).toList();
  }

  /** This report and a later one, as one. */
  public LoadReport plus(LoadReport later) {
    return new LoadReport(
        worker,
        seconds + later.seconds,
        cpuSeconds + later.cpuSeconds,
        Math.max(peakBytes, later.peakBytes),
        Stream.concat(kinds.stream(), later.kinds.stream()).distinct().limit(Kinds.MOST).toList());
  }

  /** The mean over its span. */
  public double cores() {
    return cpuSeconds / seconds;
  }

  private static void require(boolean holds, String what) {
    if (!holds) {
      throw new IllegalArgumentException("A load report needs " + what + ".");
    }
  }
}
