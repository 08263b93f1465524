package dev.trimtab.connectors.load;

import java.time.Duration;

/** Reads what a worker uses. */
public interface Gauge {
  /** What was used between two readings. */
  record Used(Duration span, Duration cpu, long peakBytes) {}

  /** What was used since the last reading. */
  Used read();

  /** Gives back the memory that finished work has left behind. */
  void release();
}
