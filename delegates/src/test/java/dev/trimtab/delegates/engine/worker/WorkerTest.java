package dev.trimtab.delegates.engine.worker;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.delegates.engine.worker.TaskQueue.Denied;
import dev.trimtab.delegates.engine.worker.TaskQueue.LockLost;
import dev.trimtab.delegates.engine.worker.TaskQueue.Unreachable;
import dev.trimtab.delegates.loop.Impasse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The loop, against a queue that records each call and fails on cue. */
class WorkerTest {
  private static final Pace QUICK =
      new Pace(Duration.ofMillis(30), Duration.ofMillis(10), Duration.ofMillis(5));

  private final Queue<Task> waiting = new ConcurrentLinkedQueue<>();
  private final Map<String, Queue<RuntimeException>> faults = new ConcurrentHashMap<>();
  private final BlockingQueue<String> unseen = new LinkedBlockingQueue<>();
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final List<String> log = new CopyOnWriteArrayList<>();
  private final Semaphore mayFinish = new Semaphore(0);
  private final Worker worker =
      new Worker("w1", new SlowWork(), QUICK, (line, unexpected) -> log.add(line));

  @AfterEach
  void stop() {
    worker.close();
  }

  @Test
  void aLongFileKeepsItsLockAndNoTaskIsTakenWithoutAFreeThread() {
    start(2, "a", "b", "c");
    for (int renewal = 0; renewal < 5; renewal++) {
      await("hold a 30");
    }
    assertThat(waiting).extracting(Task::id).containsExactly("c");

    mayFinish.release(3);

    await("complete c");
    assertThat(calls).noneMatch(call -> call.startsWith("fail") || call.startsWith("discard"));
  }

  @Test
  void workWhoseLockIsLostIsAbandonedAndTheNextTaskIsNotDisturbed() {
    failOn("hold a 30", new LockLost());
    start(1, "a", "b");
    await("interrupted a");
    await("perform b");
    mayFinish.release();
    await("complete b");
    assertThat(calls).doesNotContain("complete a").noneMatch(call -> call.startsWith("fail"));
  }

  @Test
  void aRefusedResultIsDiscarded() {
    failOn("complete a", new LockLost());
    mayFinish.release();
    start(1, "a");
    await("discard a");
    assertThat(log).noneMatch(line -> line.contains("done"));
  }

  @Test
  void aResultThatMayHaveArrivedIsKept() {
    failOn("complete a", new Unreachable("Down."), new LockLost());
    mayFinish.release(2);
    start(1, "a", "b");
    await("complete b");
    assertThat(calls).doesNotContain("discard a");
  }

  @Test
  void anOutageIsWaitedOutAndToldOnce() {
    Unreachable down = new Unreachable("Down.");
    failOn("complete a", down, down, down, down);
    failOn("hold a 30", down, down, down, down, down, down, down, down, down, down);
    mayFinish.release(2);
    start(1, "a", "b");
    await("complete b");
    assertThat(calls).containsOnlyOnce("perform a");
    assertThat(log).startsWith("Down. Trying on.", "The server answers again.", "Run a: done.");
  }

  @Test
  void troubleIsRetriedAndThenAnIncidentInPlainWords() {
    failOn("perform a", new Impasse("The disk is full."));
    failOn("perform b", new IllegalStateException("password=secret"));
    waiting.add(Task.taken("b", "b", 1, Map.of()));
    start(1, "a");
    await("fail a 3 5 On the worker w1: The disk is full.");
    assertThat(calls)
        .anyMatch(call -> call.startsWith("fail b 0 0 The worker w1 failed unexpectedly"))
        .noneMatch(call -> call.contains("secret"));
  }

  @Test
  void aRefusedLoginIsTriedOnce() {
    failOn("take", new Denied("Wrong."));
    start(4, "a");
    assertThatThrownBy(worker::await).isInstanceOf(Denied.class);
    worker.close();
    assertThat(calls).containsExactly("take");
  }

  @Test
  void closingHandsTheTaskBackWithoutUsingUpATry() {
    start(1, "a", "b");
    await("perform a");
    worker.close();
    assertThat(calls).contains("hold a 1", "interrupted a").noneMatch(c -> c.startsWith("fail"));
    assertThat(waiting).extracting(Task::id).containsExactly("b");
  }

  private void start(int threads, String... tasks) {
    for (String id : tasks) {
      waiting.add(Task.taken(id, id, null, Map.of()));
    }
    worker.start(threads, id -> new RecordingQueue());
  }

  private void failOn(String call, RuntimeException... inTurn) {
    faults.put(call, new ConcurrentLinkedQueue<>(List.of(inTurn)));
  }

  private void await(String call) {
    long deadline = System.nanoTime() + SECONDS.toNanos(20);
    try {
      while (!call.equals(unseen.poll(1, SECONDS))) {
        assertThat(System.nanoTime()).as("waiting for " + call).isLessThan(deadline);
      }
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private void called(String call) {
    calls.add(call);
    unseen.add(call);
    RuntimeException fault = faults.getOrDefault(call, new ConcurrentLinkedQueue<>()).poll();
    if (fault != null) {
      throw fault;
    }
  }

  private final class SlowWork implements Work {
    @Override
    public Map<String, String> perform(Task task) {
      called("perform " + task.id());
      try {
        mayFinish.acquire();
        return Map.of();
      } catch (InterruptedException e) {
        called("interrupted " + task.id());
        Thread.currentThread().interrupt();
        throw new CancellationException();
      }
    }

    @Override
    public void discard(Task task, Map<String, String> result) {
      called("discard " + task.id());
    }
  }

  private final class RecordingQueue implements TaskQueue {
    @Override
    public Optional<Task> take(Duration lock) {
      called("take");
      return Optional.ofNullable(waiting.poll());
    }

    @Override
    public void hold(Task task, Duration lock) {
      called("hold " + task.id() + " " + lock.toMillis());
    }

    @Override
    public void complete(Task task, Map<String, String> result) {
      called("complete " + task.id());
    }

    @Override
    public void fail(Task task, String words, int retries, Duration retryAfter) {
      called("fail %s %d %d %s".formatted(task.id(), retries, retryAfter.toMillis(), words));
    }
  }
}
