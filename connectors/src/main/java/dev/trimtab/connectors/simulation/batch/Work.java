package dev.trimtab.connectors.simulation.batch;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchJob.OptIn;
import dev.trimtab.connectors.batch.BatchJob.State;
import dev.trimtab.connectors.batch.Submission;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;

/**
 * A job in the simulated queue. Times are epoch seconds.
 *
 * @param shares the processors that it was given on each node
 */
record Work(
    Order order,
    State state,
    Optional<Long> earliestStart,
    Optional<Long> started,
    Optional<Long> ended,
    Map<String, Integer> shares) {
  private static final long MEBIBYTES_EACH = 1024;

  /** What never changes. {@code seconds} and {@code exitCode} hold if nothing cuts it short. */
  record Order(
      Job job,
      long mebibytes,
      Optional<Submission> submission,
      Optional<OptIn> optIn,
      long seconds,
      int exitCode) {}

  static Work of(String id, long now, UserJob user) {
    long seconds = Math.max(1, user.runs().toSeconds());
    Job job = Job.plain(id, now, user.processors(), seconds * 3 / 2, user.user(), user.type());
    long mebibytes = user.processors() * MEBIBYTES_EACH;
    Work work =
        held(new Order(job, mebibytes, Optional.empty(), user.optIn(), seconds, 0)).launched();
    return user.notFor().isZero() ? work : work.notBefore(now + user.notFor().toSeconds());
  }

  static Work of(String id, long now, Submission submission, long seconds, int exitCode) {
    long limit = submission.timeLimit().toSeconds();
    Job job = Job.plain(id, now, submission.processors(), limit, "trimtab", submission.type());
    return held(
        new Order(
            job,
            submission.mebibytes(),
            Optional.of(submission),
            Optional.empty(),
            seconds,
            exitCode));
  }

  private static Work held(Order order) {
    return new Work(
        order, State.HELD, Optional.empty(), Optional.empty(), Optional.empty(), Map.of());
  }

  String id() {
    return order.job().id();
  }

  int processors() {
    return order.job().processors();
  }

  long mebibytesEach() {
    return order.mebibytes() / processors();
  }

  Optional<String> key() {
    return order.submission().map(Submission::key);
  }

  Optional<String> wantedNode() {
    return order.submission().flatMap(Submission::node);
  }

  boolean mayStart(long now) {
    return state == State.PENDING && earliestStart.orElse(now) <= now;
  }

  /** Of a job that has started. */
  long end() {
    return started.orElseThrow() + Math.min(order.seconds(), order.job().askedSeconds());
  }

  Work launched() {
    return new Work(order, State.PENDING, earliestStart, started, ended, shares);
  }

  Work notBefore(long time) {
    return new Work(order, state, Optional.of(time), started, ended, shares);
  }

  Work startedOn(Map<String, Integer> room, long now) {
    return new Work(
        order, State.RUNNING, earliestStart, Optional.of(now), ended, new TreeMap<>(room));
  }

  Work finished() {
    return over(order.exitCode() == 0 && !outlastsLimit() ? State.SUCCEEDED : State.FAILED, end());
  }

  Work over(State how, long now) {
    return new Work(order, how, earliestStart, started, Optional.of(now), shares);
  }

  BatchJob describe(long now) {
    boolean exited = (state == State.SUCCEEDED || state == State.FAILED) && !outlastsLimit();
    return new BatchJob(
        order.job(),
        state,
        key(),
        order.optIn(),
        order.mebibytes(),
        List.copyOf(shares.keySet()),
        earliestStart.filter(time -> time > now).map(Instant::ofEpochSecond),
        started.map(Instant::ofEpochSecond),
        ended.map(Instant::ofEpochSecond),
        exited ? OptionalInt.of(order.exitCode()) : OptionalInt.empty(),
        detail(now));
  }

  private String detail(long now) {
    return switch (state) {
      case HELD -> "not launched";
      case PENDING -> mayStart(now) ? "waiting for room" : "waiting for its start time";
      case RUNNING -> "running";
      case SUCCEEDED -> "completed";
      case FAILED -> outlastsLimit() ? "time limit reached" : "failed";
      case CANCELLED -> "cancelled";
    };
  }

  private boolean outlastsLimit() {
    return order.seconds() > order.job().askedSeconds();
  }
}
