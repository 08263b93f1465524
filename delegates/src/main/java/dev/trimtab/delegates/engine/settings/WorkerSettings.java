package dev.trimtab.delegates.engine.settings;

import dev.trimtab.delegates.engine.worker.Worker;

/** The worker inside the server. */
public record WorkerSettings(boolean embedded, int threads) {
  public WorkerSettings {
    if (threads < 1 || threads > Worker.MOST_THREADS) {
      throw new IllegalArgumentException("threads must be from 1 to " + Worker.MOST_THREADS);
    }
  }
}
