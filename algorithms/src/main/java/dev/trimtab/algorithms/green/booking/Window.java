package dev.trimtab.algorithms.green.booking;

import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Waiting;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Scaling;
import java.util.List;
import java.util.Optional;

/**
 * When a waiting job may start, and on how many processors of this cluster.
 *
 * @param earliest never before now
 * @param seconds its estimate, on the processors that it asked for
 */
public record Window(Waiting waiting, long earliest, long seconds, int least, int most) {

  /** One for each waiting job, in their order. */
  public static List<Window> of(Epoch epoch) {
    return epoch.waiting().stream().map(waiting -> of(epoch, waiting)).toList();
  }

  public static Window of(Epoch epoch, Waiting waiting) {
    Job job = waiting.job();
    int cluster = epoch.site().servers().processors();
    int asked = Math.min(job.processors(), cluster);
    Optional<Scaling> scaling = job.scaling().filter(any -> waiting.deferrable());
    return new Window(
        waiting,
        Math.max(epoch.now(), waiting.earliestStart()),
        epoch.runTimes().seconds(job),
        Math.min(asked, scaling.map(Scaling::least).orElse(asked)),
        Math.max(asked, Math.min(cluster, scaling.map(Scaling::most).orElse(asked))));
  }

  /** A cluster with fewer can never run the job. */
  public static int fewestProcessors(Job job) {
    return Math.min(job.processors(), job.scaling().map(Scaling::least).orElse(job.processors()));
  }

  /**
   * The last start that meets the job's deadline, or {@code Long.MAX_VALUE} if it has none. It goes
   * by the time limit, not the estimate: Slurm drops a job whose limit no longer fits.
   */
  public static long lastStart(Job job, int processors) {
    return job.deadline().isEmpty()
        ? Long.MAX_VALUE
        : job.deadline().getAsLong() - job.secondsOn(processors, job.askedSeconds());
  }

  public Job job() {
    return waiting.job();
  }

  /** The processors that it asked for, or the whole cluster if that is less. */
  public int asked() {
    return Math.min(job().processors(), most);
  }

  /** Its time limit on so many processors. */
  public long limit(int processors) {
    return job().secondsOn(processors, job().askedSeconds());
  }

  /** The last start that meets its deadline and its latest start. It may be past. */
  public long due(int processors) {
    return Math.min(waiting.latestStart(), lastStart(job(), processors));
  }

  /** The last start that a plan may choose. A job that is overdue has no time to spare. */
  public long latest(int processors) {
    return Math.max(earliest, due(processors));
  }

  /** Whether the booking starts inside the window, and so meets the deadline. */
  public boolean holds(Booking booking) {
    return booking.start() >= earliest && booking.start() <= due(booking.processors());
  }

  /** A job that may not be deferred only waits its turn, so it is late by its deadline alone. */
  public boolean isLate(Booking booking) {
    return (waiting.deferrable() && booking.start() > waiting.latestStart())
        || booking.start() > lastStart(job(), booking.processors());
  }

  public Booking at(long start, int processors) {
    return new Booking(job(), start, processors, job().secondsOn(processors, seconds));
  }

  /** The same job, if it took all of its time limit. */
  public Window atWorst() {
    return new Window(waiting, earliest, job().askedSeconds(), least, most);
  }

  /** As it was asked for, and as early as it may. */
  public Booking atOnce() {
    return at(earliest, asked());
  }
}
