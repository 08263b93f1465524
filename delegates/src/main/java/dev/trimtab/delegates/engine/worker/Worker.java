package dev.trimtab.delegates.engine.worker;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.trimtab.delegates.engine.worker.TaskQueue.Denied;
import dev.trimtab.delegates.engine.worker.TaskQueue.LockLost;
import dev.trimtab.delegates.engine.worker.TaskQueue.Unreachable;
import dev.trimtab.delegates.loop.Impasse;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes one task for each free thread, keeps its lock while it works, and hands in the result. */
public final class Worker implements AutoCloseable {
  public static final int MOST_THREADS = 64;

  private static final Duration SHORTEST_REST = Duration.ofMillis(10);
  private static final Duration LONGEST_STOP = Duration.ofSeconds(10);

  /** Where a worker says what it does. */
  @FunctionalInterface
  public interface Log {
    void say(String line, @Nullable Throwable unexpected);
  }

  private final String name;
  private final Work work;
  private final Pace pace;
  private final Log log;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(job -> new Thread(job, "trimtab-worker"));
  private final Set<Lease> inHand = ConcurrentHashMap.newKeySet();
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final AtomicBoolean answered = new AtomicBoolean(true);
  private final Object turnToAsk = new Object();
  private volatile @Nullable Denied denial;

  public Worker(String name, Work work, Pace pace, Log log) {
    this.name = name;
    this.work = work;
    this.pace = pace;
    this.log = log;
  }

  /** Each thread has a worker id of its own, so no two ever take one lock for theirs. */
  public void start(int count, Function<String, TaskQueue> queueForId) {
    for (int thread = 0; thread < count; thread++) {
      TaskQueue queue = queueForId.apply(name + "/" + UUID.randomUUID());
      threads.execute(() -> serve(queue));
    }
    threads.execute(this::renewLocks);
  }

  /**
   * Waits until the worker is closed.
   *
   * @throws Denied if it stopped by itself
   */
  public void await() throws InterruptedException {
    stopped.await();
    if (denial != null) {
      throw denial;
    }
  }

  /** Hands back the tasks in hand, and waits until their work is cleared away. */
  @Override
  public void close() {
    stopped.countDown();
    inHand.forEach(this::handBack);
    threads.shutdown();
    try {
      threads.awaitTermination(LONGEST_STOP.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void serve(TaskQueue queue) {
    while (!isStopped()) {
      next(queue).ifPresent(task -> handle(new Lease(queue, task)));
    }
  }

  /** One thread asks at a time, so an idle worker is one caller however many threads it has. */
  private Optional<Task> next(TaskQueue queue) {
    synchronized (turnToAsk) {
      for (Duration rest = SHORTEST_REST; !isStopped(); rest = longer(rest)) {
        try {
          Optional<Task> task = queue.take(pace.lock());
          noteAnswer();
          if (task.isPresent()) {
            return task;
          }
        } catch (RuntimeException failure) {
          note(failure);
        }
        rest(rest);
      }
      return Optional.empty();
    }
  }

  private void handle(Lease lease) {
    inHand.add(lease);
    try {
      if (isStopped()) {
        handBack(lease);
      }
      handIn(lease, lease.perform(work));
    } catch (RuntimeException | LinkageError | VirtualMachineError trouble) {
      giveUp(lease, trouble);
    } finally {
      inHand.remove(lease);
    }
  }

  /** Once a call may have taken effect, the process may need the result: it is never discarded. */
  private void handIn(Lease lease, Map<String, String> result) {
    try {
      lease.complete(result);
    } catch (LockLost refused) {
      discard(lease.task(), result);
      throw refused;
    } catch (RuntimeException unknown) {
      note(unknown);
      if (!persist(() -> lease.complete(result))) {
        return;
      }
    }
    tell(lease.task(), "done.", null);
  }

  private void giveUp(Lease lease, Throwable trouble) {
    String words = explain(lease.task(), trouble);
    try {
      // After a refused result too: if the lock was not the cause, the task must not circle.
      if (persist(() -> lease.fail(words, pace.retry()))) {
        tell(lease.task(), words, trouble instanceof Impasse ? null : trouble);
        // Else a worker without its mount would use up the tries of every task that waits.
        rest(pace.retry());
      }
    } catch (LockLost lost) {
      tell(lease.task(), "left, since this worker no longer holds its task.", null);
    } catch (RuntimeException failure) {
      note(failure);
    }
  }

  /** Only Trimtab's own words are passed on: a library's may hold a secret. */
  private String explain(Task task, Throwable trouble) {
    if (trouble instanceof Impasse) {
      return "On the worker %s: %s".formatted(name, trouble.getMessage());
    }
    if (trouble instanceof OutOfMemoryError) {
      return "The worker %s ran out of memory. Give it more or fewer threads, then retry this step."
          .formatted(name);
    }
    return "The worker %s failed unexpectedly (%s). Its log has the details, under %s. Retry this step."
        .formatted(name, trouble.getClass().getSimpleName(), task.run());
  }

  /** Repeats a call until the server answers it. Returns false if the login no longer allows it. */
  private boolean persist(Runnable call) {
    for (Duration rest = SHORTEST_REST; denial == null; rest = longer(rest)) {
      try {
        call.run();
        noteAnswer();
        return true;
      } catch (Unreachable | Denied failure) {
        note(failure);
      }
      if (isStopped()) {
        break;
      }
      rest(rest);
    }
    return false;
  }

  private void renewLocks() {
    while (!isStopped()) {
      for (Lease lease : inHand) {
        try {
          lease.renew(pace.lock());
        } catch (RuntimeException failure) {
          note(failure);
        }
      }
      rest(pace.lock().dividedBy(3));
    }
  }

  private void handBack(Lease lease) {
    try {
      if (denial != null) {
        lease.abandon();
      }
      lease.handBack();
    } catch (RuntimeException failure) {
      tell(lease.task(), "not handed back. It is free when its lock runs out.", null);
    }
  }

  private void discard(Task task, Map<String, String> result) {
    try {
      work.discard(task, result);
    } catch (RuntimeException failure) {
      tell(task, "its unused result stays until the run ends.", null);
    }
  }

  /** An outage is told once, however long it lasts. */
  private void note(RuntimeException failure) {
    if (failure instanceof Denied denied) {
      denial = denied;
      stopped.countDown();
      inHand.forEach(Lease::abandon);
    } else if (answered.getAndSet(false)) {
      boolean expected = failure instanceof Unreachable;
      log.say(
          (expected ? failure.getMessage() : "The server failed.") + " Trying on.",
          expected ? null : failure);
    }
  }

  private void noteAnswer() {
    if (!answered.getAndSet(true)) {
      log.say("The server answers again.", null);
    }
  }

  private void tell(Task task, String words, @Nullable Throwable unexpected) {
    log.say("Run " + task.run() + ": " + words, unexpected);
  }

  private boolean isStopped() {
    return stopped.getCount() == 0;
  }

  private Duration longer(Duration rest) {
    return Duration.ofMillis(Math.min(2 * rest.toMillis(), pace.idle().toMillis()));
  }

  private void rest(Duration time) {
    try {
      stopped.await(time.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      stopped.countDown();
    }
  }
}
