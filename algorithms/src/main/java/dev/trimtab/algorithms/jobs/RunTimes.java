package dev.trimtab.algorithms.jobs;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Estimates a job's run time from its user's last jobs, and most from those that were like it. */
public final class RunTimes {
  private static final int REMEMBERED = 24;
  private static final double DECAY = 0.9;
  private static final double OTHER_ASK = 0.1;
  private static final double OTHER_WIDTH = 0.3;
  private static final double PRIOR_WEIGHT = 0.2;

  private record Owner(String user, String type) {}

  private final Priors priors;
  private final Map<Owner, Deque<Finished>> newestFirst = new HashMap<>();

  /** The priors speak for a user with few jobs. They are only read. */
  public RunTimes(Priors priors) {
    this.priors = priors;
  }

  public Priors priors() {
    return priors;
  }

  /** To be told in the order in which jobs ended. */
  public void learn(Finished finished) {
    Deque<Finished> own =
        newestFirst.computeIfAbsent(ownerOf(finished.job()), any -> new ArrayDeque<>());
    own.addFirst(finished);
    if (own.size() > REMEMBERED) {
      own.removeLast();
    }
  }

  /** On the processors that it asked for: at least a second, and at most its limit. */
  public long seconds(Job job) {
    double weights = PRIOR_WEIGHT;
    double sum = PRIOR_WEIGHT * priors.seconds(job).orElse(job.askedSeconds() / 2.0);
    double recency = 1;
    for (Finished past : newestFirst.getOrDefault(ownerOf(job), new ArrayDeque<>())) {
      Job other = past.job();
      double weight =
          recency
              * (other.askedSeconds() == job.askedSeconds() ? 1 : OTHER_ASK)
              * (other.processors() == job.processors() ? 1 : OTHER_WIDTH);
      double scale =
          Math.sqrt((double) job.askedSeconds() / other.askedSeconds()) * job.size() / other.size();
      sum += weight * Math.min((double) job.askedSeconds(), past.runSeconds() * scale);
      weights += weight;
      recency *= DECAY;
    }
    return Math.max(1, Math.min(job.askedSeconds(), Math.round(sum / weights)));
  }

  /**
   * When a running job is expected to end. One past its estimate gets as long again as it has run.
   */
  public long end(Started started, long now) {
    Job job = started.job();
    long elapsed = now - started.start();
    long estimate = job.secondsOn(started.processors(), seconds(job));
    long limit = job.secondsOn(started.processors(), job.askedSeconds());
    long run = estimate > elapsed ? estimate : Math.min(limit, 2 * elapsed);
    return Math.max(now + 1, started.start() + run);
  }

  private static Owner ownerOf(Job job) {
    return new Owner(job.user(), job.type());
  }
}
