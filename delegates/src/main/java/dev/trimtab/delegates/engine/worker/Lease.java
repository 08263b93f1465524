package dev.trimtab.delegates.engine.worker;

import dev.trimtab.delegates.engine.worker.TaskQueue.LockLost;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A task in hand. Calls about it are made one at a time: the engine would refuse one of two. */
final class Lease {
  private final TaskQueue queue;
  private final Task task;
  private boolean held = true;
  private @Nullable Thread working;

  Lease(TaskQueue queue, Task task) {
    this.queue = queue;
    this.task = task;
  }

  Task task() {
    return task;
  }

  /** Only this stretch is ever interrupted: in a call to the engine, that would close H2's file. */
  Map<String, String> perform(Work work) {
    synchronized (this) {
      if (!held) {
        throw new LockLost();
      }
      working = Thread.currentThread();
    }
    try {
      return work.perform(task);
    } finally {
      synchronized (this) {
        working = null;
        Thread.interrupted();
      }
    }
  }

  synchronized void renew(Duration lock) {
    try {
      if (held) {
        queue.hold(task, lock);
      }
    } catch (LockLost lost) {
      abandon();
    }
  }

  synchronized void complete(Map<String, String> result) {
    end(() -> queue.complete(task, result));
  }

  synchronized void fail(String words, Duration retryAfter) {
    int retries = task.triesLeft() - 1;
    end(() -> queue.fail(task, words, retries, retries > 0 ? retryAfter : Duration.ZERO));
  }

  /** Lets the lock run out now. The engine's own unlock would also free another worker's lock. */
  synchronized void handBack() {
    if (held) {
      abandon();
      queue.hold(task, TaskQueue.NO_TIME);
    }
  }

  synchronized void abandon() {
    held = false;
    if (working != null) {
      working.interrupt();
    }
  }

  private void end(Runnable call) {
    if (!held) {
      throw new LockLost();
    }
    call.run();
    held = false;
  }
}
