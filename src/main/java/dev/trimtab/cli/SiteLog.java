package dev.trimtab.cli;

import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.connectors.energy.SiteFile;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.connectors.tables.SwfFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * A job log at a site, with its times in epoch seconds.
 *
 * @param zero the time of the log's second 0
 * @param waits as {@link SwfFile} has them
 */
record SiteLog(
    SiteFile file, long zero, List<Finished> jobs, List<Long> waits, List<String> notes) {

  /** Jobs that need more than {@code widest} processors are left out. */
  static SiteLog read(Path log, SiteFile file, Optional<Instant> start, int widest) {
    SwfFile swf =
        Progress.during("Reading", progress -> SwfFile.open(log, OptionalInt.of(widest), progress));
    long zero =
        start
            .or(swf.log()::zero)
            .orElseThrow(
                () ->
                    new BadInputException(
                        log,
                        "it has no UnixStartTime, so its jobs cannot be set beside the sun and"
                            + " prices. Give the time of its second 0, as in"
                            + " --start 2024-06-03T00:00Z."))
            .getEpochSecond();
    List<Finished> jobs =
        swf.log().jobs().stream()
            .map(one -> new Finished(file.scaled(later(one.job(), zero)), one.runSeconds()))
            .toList();
    Set<String> numbers = new HashSet<>();
    for (Finished one : jobs) {
      if (!numbers.add(one.job().id())) {
        throw new BadInputException(
            log, "two jobs have the number %s. Give each its own.".formatted(one.job().id()));
      }
    }
    return new SiteLog(file, zero, jobs, swf.waits(), swf.notes());
  }

  Site site() {
    return file.green().site();
  }

  long firstArrival() {
    return jobs.isEmpty() ? zero : jobs.get(0).job().submit();
  }

  /** When a job started where it was recorded: on arrival, if the log does not tell. */
  long recordedStart(int index) {
    return jobs.get(index).job().submit() + (waits.isEmpty() ? 0 : waits.get(index));
  }

  private static Job later(Job job, long seconds) {
    return Job.plain(
        job.id(),
        job.submit() + seconds,
        job.processors(),
        job.askedSeconds(),
        job.user(),
        job.type());
  }
}
