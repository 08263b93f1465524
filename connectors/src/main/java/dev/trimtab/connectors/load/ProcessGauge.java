package dev.trimtab.connectors.load;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** This whole process, with its compiler and collector, as a container would be charged for it. */
public final class ProcessGauge implements Gauge {
  private static final Path STATUS = Path.of("/proc/self/status");
  private static final Path CLEAR_REFS = Path.of("/proc/self/clear_refs");
  private static final String RESET_PEAK = "5";
  private static final Pattern PEAK_KIB = Pattern.compile("VmHWM:\\s*(\\d+)");

  private long nanos = System.nanoTime();
  private Duration cpu = cpuSoFar();

  @Override
  public synchronized Used read() {
    long nanosBefore = nanos;
    Duration cpuBefore = cpu;
    nanos = System.nanoTime();
    cpu = cpuSoFar();
    return new Used(Duration.ofNanos(nanos - nanosBefore), cpu.minus(cpuBefore), peakBytes());
  }

  @Override
  public void release() {
    System.gc();
  }

  private static Duration cpuSoFar() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
  }

  /** Linux keeps the resident peak itself, so none is missed between two readings. */
  private static long peakBytes() {
    try {
      MatchResult peak =
          PEAK_KIB.matcher(Files.readString(STATUS)).results().findAny().orElse(null);
      Files.writeString(CLEAR_REFS, RESET_PEAK);
      return peak == null ? committedPeak() : 1024 * Long.parseLong(peak.group(1));
    } catch (IOException notLinux) {
      return committedPeak();
    }
  }

  private static long committedPeak() {
    long bytes = 0;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      bytes += pool.getPeakUsage().getCommitted();
      pool.resetPeakUsage();
    }
    return bytes;
  }
}
