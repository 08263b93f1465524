package dev.trimtab.delegates.engine.worker.embedded;

import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.engine.worker.Calibrating;
import dev.trimtab.delegates.engine.worker.Pace;
import dev.trimtab.delegates.engine.worker.Worker;
import dev.trimtab.delegates.observations.CalibrationJob;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.SmartLifecycle;

/** Runs a worker for as long as the server runs. It is not measured: its load is the server's. */
public final class EmbeddedWorker implements SmartLifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedWorker.class);

  private final EngineQueues queues;
  private final TrimtabSettings settings;
  private final boolean runsJobs;
  private @Nullable Worker worker;

  EmbeddedWorker(
      EngineQueues queues,
      TrimtabSettings settings,
      @Value("${camunda.bpm.job-execution.enabled:true}") boolean runsJobs) {
    this.queues = queues;
    this.settings = settings;
    this.runsJobs = runsJobs;
  }

  @Override
  public boolean isAutoStartup() {
    return runsJobs && settings.worker().embedded() && !settings.observations().inputs().isEmpty();
  }

  @Override
  public synchronized void start() {
    CalibrationJob job = new CalibrationJob(settings.observations().folders());
    worker = new Worker("embedded", new Calibrating(job, Optional.empty()), Pace.USUAL, LOG::info);
    worker.start(settings.worker().threads(), queues);
  }

  @Override
  public synchronized void stop() {
    if (worker != null) {
      worker.close();
      worker = null;
    }
  }

  @Override
  public synchronized boolean isRunning() {
    return worker != null;
  }
}
