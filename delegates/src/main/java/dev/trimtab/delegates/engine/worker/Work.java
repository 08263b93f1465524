package dev.trimtab.delegates.engine.worker;

import dev.trimtab.delegates.loop.Impasse;
import java.util.Map;

/** What a worker does with a task. */
public interface Work {
  /**
   * Returns the variables that complete the task, for broken data too. An interrupt ends it, and it
   * leaves no file unless it returns.
   *
   * @throws Impasse for trouble of the worker's own, which another try may not have
   */
  Map<String, String> perform(Task task);

  /** Removes the files of a result that the engine refused. */
  void discard(Task task, Map<String, String> result);
}
