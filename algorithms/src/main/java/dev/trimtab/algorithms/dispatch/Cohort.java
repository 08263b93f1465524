package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.RunTimes;
import java.util.LinkedHashSet;
import java.util.Set;

/** Jobs that nothing tells apart before they run. They share an estimate and a rank. */
final class Cohort {
  /** Jobs shorter than this are hardly worth more for it. */
  private static final double SHORT_SECONDS = 10;

  /** An hour's wait for room is worth it for one job of about this length. */
  private static final double USUAL_SECONDS = 1000;

  private static final double HOUR = 3600;

  private final Set<Waiting> waiting = new LinkedHashSet<>();
  private final Job sample;
  private final Need need;
  private final RunTimes.History history;
  private int running;
  private long estimate;
  private long estimatedAfter = -1;

  Cohort(Job sample, Need need, RunTimes.History history) {
    this.sample = sample;
    this.need = need;
    this.history = history;
  }

  void add(Waiting one) {
    waiting.add(one);
  }

  void remove(Waiting one) {
    waiting.remove(one);
  }

  void countRunning(int more) {
    running += more;
  }

  boolean waits() {
    return !waiting.isEmpty();
  }

  boolean runs() {
    return running > 0;
  }

  Waiting first() {
    return waiting.iterator().next();
  }

  Need need() {
    return need;
  }

  double urgency() {
    return sample.urgency();
  }

  long askedSeconds() {
    return sample.askedSeconds();
  }

  long estimate() {
    if (estimatedAfter != history.learned()) {
      estimatedAfter = history.learned();
      estimate = Math.min(history.seconds(sample), Waiting.LONGEST_LIMIT);
    }
    return estimate;
  }

  /**
   * The lowest goes first. While none of a burst runs, the burst is moved up: the first to run
   * shows whether all will fail at once. So 100 such jobs rank as if a tenth as long.
   */
  double rank() {
    double burst = runs() ? 1 : waiting.size();
    return (estimate() + SHORT_SECONDS) * Math.sqrt(need.processors() / burst);
  }

  /** For how long processors may stand idle to gather room: longer for more and shorter jobs. */
  double worthWaiting() {
    return HOUR * Math.sqrt(waiting.size() * USUAL_SECONDS / (estimate() + SHORT_SECONDS));
  }
}
