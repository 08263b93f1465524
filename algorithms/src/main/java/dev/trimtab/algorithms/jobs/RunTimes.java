package dev.trimtab.algorithms.jobs;

import java.util.HashMap;
import java.util.Map;

/** Estimates a job's run time from its user's last jobs, and most from those that were like it. */
public final class RunTimes {
  private static final int REMEMBERED = 24;
  private static final double DECAY = 0.9;
  private static final double OTHER_ASK = 0.1;
  private static final double OTHER_WIDTH = 0.3;
  private static final double PRIOR_WEIGHT = 0.2;

  private final Priors priors;
  private final Map<String, Map<String, History>> byUserAndType = new HashMap<>();

  /** The priors speak for a user with few jobs. They are only read. */
  public RunTimes(Priors priors) {
    this.priors = priors;
  }

  public Priors priors() {
    return priors;
  }

  /** To be told in the order in which jobs ended. */
  public void learn(Finished finished) {
    historyOf(finished.job()).add(finished);
  }

  /** On the processors that it asked for: at least a second, and at most its limit. */
  public long seconds(Job job) {
    return historyOf(job).seconds(job);
  }

  /** When a running job is expected to end, by the past jobs that ran at least as long. */
  public long end(Started started, long now) {
    Job job = started.job();
    long limit = job.secondsOn(started.processors(), job.askedSeconds());
    double done = (double) (now - started.start()) * job.askedSeconds() / limit;
    long run = job.secondsOn(started.processors(), historyOf(job).secondsOnceItRan(job, done));
    return Math.max(now + 1, started.start() + run);
  }

  /** That of the job's user and type. It goes on learning. */
  public History historyOf(Job job) {
    return byUserAndType
        .computeIfAbsent(job.user(), any -> new HashMap<>())
        .computeIfAbsent(job.type(), any -> new History(priors));
  }

  /** One user's last jobs of one type. */
  public static final class History {
    private record Past(long asked, int processors, double size, long run) {}

    private final Priors priors;
    private final Past[] newestFirst = new Past[REMEMBERED];
    private long learned;

    private History(Priors priors) {
      this.priors = priors;
    }

    /** How many jobs it has learned from. An estimate holds until this changes. */
    public long learned() {
      return learned;
    }

    /** As {@link RunTimes#seconds}. */
    public long seconds(Job job) {
      return secondsOnceItRan(job, 0);
    }

    private long secondsOnceItRan(Job job, double done) {
      long asked = job.askedSeconds();
      double prior = priors.seconds(job).orElse(-1);
      double weights = PRIOR_WEIGHT;
      double sum = PRIOR_WEIGHT * (prior >= done ? prior : (done + asked) / 2);
      double recency = 1;
      for (int age = 0, known = (int) Math.min(learned, REMEMBERED); age < known; age++) {
        Past past = newestFirst[age];
        double weight =
            recency
                * (past.asked == asked ? 1 : OTHER_ASK)
                * (past.processors == job.processors() ? 1 : OTHER_WIDTH);
        double run = Math.min((double) asked, past.run * scale(past, job));
        if (run >= done) {
          sum += weight * run;
          weights += weight;
        }
        recency *= DECAY;
      }
      return Math.max(1, Math.min(asked, Math.round(sum / weights)));
    }

    /** Twice the size takes twice as long. Where sizes tell nothing, four times the limit does. */
    private static double scale(Past past, Job job) {
      if (past.size != job.size()) {
        return job.size() / past.size;
      }
      return past.asked == job.askedSeconds()
          ? 1
          : Math.sqrt((double) job.askedSeconds() / past.asked);
    }

    private void add(Finished finished) {
      Job job = finished.job();
      System.arraycopy(newestFirst, 0, newestFirst, 1, REMEMBERED - 1);
      newestFirst[0] =
          new Past(job.askedSeconds(), job.processors(), job.size(), finished.runSeconds());
      learned++;
    }
  }
}
