package dev.trimtab.connectors.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.connectors.batch.BatchJob.State;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the simulated batch system and the real ones all do. */
public abstract class BatchQueueContract {
  private static final Duration LIMIT = Duration.ofMinutes(30);
  private static final int LONG_SECONDS = 1200;

  private final List<String> ids = new ArrayList<>();

  /** The same one throughout a test, with two awake nodes that run nothing. */
  protected abstract BatchQueue queue();

  /** A command that runs for so long, and then exits with the code. */
  protected abstract List<String> command(int seconds, int exitCode);

  /** On the system's clock. */
  protected abstract Instant now();

  /** Long enough that 300 calls see a job start or a node wake, and at most three seconds. */
  protected abstract void letTimePass();

  /** Has the form of this system's ids. */
  protected abstract String unknownId();

  @AfterEach
  protected void cancelTheJobs() {
    ids.forEach(queue()::cancel);
    await(
        () -> queue().follow(ids).values(),
        jobs -> jobs.stream().allMatch(job -> job.state().isOver()));
  }

  @Test
  protected void aJobRunsOnceHoweverOftenItIsReservedAndLaunched() {
    Submission submission = submission(command(LONG_SECONDS, 0), Optional.empty());
    String id = reserve(submission);
    letTimePass();
    assertThat(queue().follow(List.of(id)).values()).allMatch(job -> job.state() == State.HELD);

    queue().launch(id, submission);
    queue().launch(id, submission);

    BatchJob running = inState(id, State.RUNNING);
    assertThat(reserve(submission)).isEqualTo(id);
    queue().launch(id, submission);
    assertThat(running.key()).contains(submission.key());
    assertThat(running.job().id()).isEqualTo(id);
    assertThat(running.job().type()).isEqualTo("tiles");
    assertThat(running.job().processors()).isEqualTo(2);
    assertThat(running.job().askedSeconds()).isEqualTo(LIMIT.toSeconds());
    assertThat(running.mebibytes()).isEqualTo(256);
    assertThat(running.started()).isPresent();
    assertThat(running.ended()).isEmpty();
    assertThat(running.exitCode()).isEmpty();
    BatchSurvey survey = queue().survey();
    assertThat(survey.unreadRows()).isZero();
    assertThat(survey.jobs()).filteredOn(job -> job.key().equals(running.key())).hasSize(1);
    var host = node(running.nodes().get(0)).node();
    assertThat(host.freeProcessors()).isEqualTo(host.processors() - 2);
    assertThat(host.freeMebibytes()).isEqualTo(host.mebibytes() - 256);

    queue().cancel(id);
    queue().cancel(id);

    assertThat(inState(id, State.CANCELLED).ended()).isPresent();
    assertThat(queue().survey().jobs()).noneMatch(job -> job.job().id().equals(id));
  }

  @Test
  protected void jobsEndWithTheirExitCodesAndStayEnded() {
    Submission good = submission(command(0, 0), Optional.empty());
    String succeeds = start(good);
    String fails = start(submission(command(0, 3), Optional.empty()));

    BatchJob succeeded = inState(succeeds, State.SUCCEEDED);
    assertThat(succeeded.exitCode()).hasValue(0);
    assertThat(succeeded.ended().orElseThrow()).isAfterOrEqualTo(succeeded.started().orElseThrow());
    assertThat(inState(fails, State.FAILED).exitCode()).hasValue(3);

    queue().cancel(succeeds);
    queue().launch(succeeds, good);
    assertThat(queue().follow(List.of(succeeds, unknownId(), fails)))
        .containsOnlyKeys(succeeds, fails)
        .containsEntry(succeeds, succeeded);
  }

  @Test
  protected void anUnknownJobIsLeftOut() {
    assertThat(queue().follow(List.of())).isEmpty();
    assertThat(queue().follow(List.of(unknownId()))).isEmpty();
    queue().cancel(unknownId());
  }

  /** A system with no start times has nothing to show here, nor below one with no power saving. */
  @Test
  protected void aJobWaitsForItsEarliestStartUntilThatIsTakenBack() {
    queue().startTimes().ifPresent(this::deferAndTakeBack);
  }

  @Test
  protected void anIdleNodeSleepsAndWakesAndABusyOneIsLeftAlone() {
    queue().nodePower().ifPresent(this::sleepAndWake);
  }

  private void deferAndTakeBack(BatchQueue.StartTimes times) {
    Submission submission = submission(command(LONG_SECONDS, 0), Optional.empty());
    String id = reserve(submission);
    Instant later = now().plus(Duration.ofHours(5)).truncatedTo(ChronoUnit.SECONDS);

    assertThat(times.setEarliestStart(id, later)).isTrue();
    queue().launch(id, submission);
    letTimePass();

    assertThat(inState(id, State.PENDING).earliestStart()).contains(later);
    assertThat(times.setEarliestStart(id, now())).isTrue();
    inState(id, State.RUNNING);
    assertThat(times.setEarliestStart(id, later)).isFalse();
    assertThat(times.setEarliestStart(unknownId(), later)).isFalse();
  }

  private void sleepAndWake(BatchQueue.NodePower power) {
    List<String> awake =
        queue().survey().nodes().stream()
            .filter(one -> one.state() == BatchNode.State.AWAKE)
            .map(one -> one.node().name())
            .toList();
    String idle = awake.get(0);
    String busy = awake.get(1);
    String id = start(submission(command(LONG_SECONDS, 0), Optional.of(busy)));
    assertThat(inState(id, State.RUNNING).nodes()).containsExactly(busy);

    power.sleep(busy);
    power.sleep(idle);
    power.sleep(idle);

    await(() -> node(idle).state(), BatchNode.State.ASLEEP::equals);
    assertThat(node(busy).state()).isEqualTo(BatchNode.State.AWAKE);
    assertThat(followed(id).map(BatchJob::state)).contains(State.RUNNING);

    power.wake(idle);
    power.wake(idle);
    power.wake(busy);

    await(() -> node(idle).state(), BatchNode.State.AWAKE::equals);
    assertThatThrownBy(() -> power.sleep("no-such-node")).isInstanceOf(BatchRefusal.class);
  }

  protected static Submission submission(List<String> command, Optional<String> node) {
    return new Submission(
        UUID.randomUUID().toString(), "tiles", command, 2, 256, LIMIT, Optional.empty(), node);
  }

  /** The job is cancelled after the test. */
  protected String reserve(Submission submission) {
    return cancelledLater(queue().reserve(submission));
  }

  protected String cancelledLater(String id) {
    ids.add(id);
    return id;
  }

  protected String start(Submission submission) {
    String id = reserve(submission);
    queue().launch(id, submission);
    return id;
  }

  protected BatchJob inState(String id, State state) {
    return await(() -> followed(id), job -> job.filter(one -> one.state() == state).isPresent())
        .orElseThrow();
  }

  protected BatchNode node(String name) {
    return queue().survey().nodes().stream()
        .filter(one -> one.node().name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  protected <T> T await(Supplier<T> look, Predicate<? super T> isThere) {
    T seen = look.get();
    for (int tries = 0; tries < 300 && !isThere.test(seen); tries++) {
      letTimePass();
      seen = look.get();
    }
    assertThat(seen).matches(isThere);
    return seen;
  }

  private Optional<BatchJob> followed(String id) {
    return Optional.ofNullable(queue().follow(List.of(id)).get(id));
  }
}
