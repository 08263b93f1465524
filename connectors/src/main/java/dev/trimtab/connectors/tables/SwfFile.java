package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.jobs.JobLog;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.DoubleConsumer;

/**
 * A log in the Standard Workload Format, gzipped if its name says so.
 *
 * @param waits how long each job of the log waited where it was recorded; empty unless all are
 *     known
 * @param notes a sentence for each kind of job that was left out or changed
 */
public record SwfFile(JobLog log, List<Long> waits, List<String> notes) {
  public static JobLog read(Path file) {
    return open(file, OptionalInt.empty(), share -> {}).log();
  }

  /** {@code processors} replaces the header's MaxProcs. Jobs that need more are left out. */
  public static SwfFile open(Path file, OptionalInt processors, DoubleConsumer progress) {
    return new SwfReader(file).read(processors, progress);
  }
}
