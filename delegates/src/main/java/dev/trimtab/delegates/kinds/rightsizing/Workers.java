package dev.trimtab.delegates.kinds.rightsizing;

import dev.trimtab.algorithms.forecast.WorkLog;
import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.rightsizing.WorkQueue;
import dev.trimtab.connectors.load.Kinds;
import dev.trimtab.connectors.load.LoadReport;
import dev.trimtab.connectors.load.MeasuredLoad;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.usage.UsageSource;
import dev.trimtab.connectors.usage.WorkSource;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The calibration workers, as one container of a cluster. Its usage is what they report. */
public record Workers(String cluster, String container, Store store)
    implements UsageSource, WorkSource {

  /** Older samples are deleted as new ones begin. */
  public void record(LoadReport report, Instant now, Duration kept) {
    if (store.workerLoads().add(cluster, now, report)) {
      store.workerLoads().deleteBefore(cluster, now.minus(kept));
    }
  }

  @Override
  public Map<String, List<Usage>> history(Collection<String> containers, Instant from, Instant to) {
    return containers.contains(container) ? Map.of(container, load(from, to).usage()) : Map.of();
  }

  @Override
  public Optional<WorkQueue> queue(String name, Instant from, Instant now) {
    if (!name.equals(container)) {
      return Optional.empty();
    }
    List<Map<String, String>> waiting =
        store.observations().waitingTags().stream().map(Kinds::of).toList();
    return Optional.of(
        new WorkQueue(load(from, now).running(), WorkLog.of(now.getEpochSecond(), waiting)));
  }

  MeasuredLoad load(Instant from, Instant to) {
    return store.workerLoads().between(cluster, from, to);
  }
}
