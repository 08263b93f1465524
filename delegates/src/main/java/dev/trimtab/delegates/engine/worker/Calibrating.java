package dev.trimtab.delegates.engine.worker;

import dev.trimtab.connectors.load.LoadMeter;
import dev.trimtab.delegates.observations.CalibrationJob;
import dev.trimtab.delegates.observations.CalibrationOrder;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** Calibration as a worker's work, measured if the worker has a process to itself. */
public record Calibrating(CalibrationJob job, Optional<LoadMeter> meter) implements Work {
  @Override
  @SuppressWarnings("try") // The file is in hand for as long as the block lasts.
  public Map<String, String> perform(Task task) {
    CalibrationOrder order = job.order(task.variables());
    if (meter.isEmpty()) {
      return job.run(order);
    }
    try (LoadMeter.InHand file = meter.get().takeUp(order.tags())) {
      return job.run(order);
    } catch (InterruptedException abandoned) {
      throw new CancellationException();
    }
  }

  @Override
  public void discard(Task task, Map<String, String> result) {
    job.discard(job.order(task.variables()), result);
  }
}
