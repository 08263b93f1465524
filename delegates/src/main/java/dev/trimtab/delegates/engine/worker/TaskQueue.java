package dev.trimtab.delegates.engine.worker;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** The engine's external tasks, as the holder of one worker id sees them. */
public interface TaskQueue {
  /** To hold a task for this long is to hand it back, which costs it no try. */
  Duration NO_TIME = Duration.ofMillis(1);

  /** Locks the task that has waited longest. */
  Optional<Task> take(Duration lock);

  /** Lets the lock end this long from now, even if it has run out while no one else took it. */
  void hold(Task task, Duration lock);

  void complete(Task task, Map<String, String> result);

  /** With no retries left, the words become an incident. */
  void fail(Task task, String words, int retries, Duration retryAfter);

  /** The task is another's now, or gone. */
  final class LockLost extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** No answer came. The call may have taken effect all the same. */
  final class Unreachable extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unreachable(String words) {
      super(words);
    }
  }

  /** The login is refused. Trying again would lock the user. */
  final class Denied extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Denied(String words) {
      super(words);
    }
  }
}
