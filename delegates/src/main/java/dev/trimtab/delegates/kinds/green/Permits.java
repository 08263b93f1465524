package dev.trimtab.delegates.kinds.green;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.connectors.batch.BatchNode;
import dev.trimtab.connectors.store.Epochs;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.StoredEpoch;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** All that an epoch may do. */
final class Permits {
  private final Map<String, Permit> byTarget;
  private final Set<String> carried;

  Permits(Map<String, Permit> byTarget) {
    this.byTarget = Map.copyOf(byTarget);
    this.carried =
        byTarget.get(Targets.CARRIED) instanceof Permit.KeepDeferring keep
            ? Set.copyOf(keep.jobs())
            : Set.of();
  }

  static Permits stored(Epochs epochs, StoredEpoch epoch) {
    return new Permits(
        epochs.leaves(epoch.id()).entrySet().stream()
            .collect(toMap(Map.Entry::getKey, leave -> Json.read(leave.getValue(), Permit.class))));
  }

  boolean isEmpty() {
    return byTarget.isEmpty();
  }

  boolean has(String target) {
    return byTarget.containsKey(target);
  }

  Permits only(Set<String> targets) {
    Map<String, Permit> kept = new HashMap<>(byTarget);
    kept.keySet().retainAll(targets);
    return new Permits(kept);
  }

  /** The target whose permit covers a job, if any does. */
  Optional<String> targetFor(Job job) {
    if (has(job.id())) {
      return Optional.of(job.id());
    }
    return carried.contains(job.id())
        ? Optional.of(Targets.CARRIED)
        : arrivals().filter(leave -> leave.covers(job)).map(leave -> Targets.ARRIVALS);
  }

  /** Empty if the job may not be deferred. */
  Optional<Long> latestStart(Pending job) {
    Permit permit = targetFor(job.job()).map(byTarget::get).orElse(null);
    if (permit instanceof Permit.Defer own) {
      return job.latestStart(own.latest() - job.job().submit())
          .map(latest -> Math.max(job.earliest(), Math.min(latest, own.latest())));
    }
    if (permit instanceof Permit.KeepDeferring keep) {
      return job.latestStart(keep.within());
    }
    return permit instanceof Permit.DeferArrivals arrivals
        ? job.latestStart(arrivals.within())
        : Optional.empty();
  }

  Optional<Permit.DeferArrivals> arrivals() {
    return byTarget.get(Targets.ARRIVALS) instanceof Permit.DeferArrivals leave
        ? Optional.of(leave)
        : Optional.empty();
  }

  boolean letSleep(BatchNode node) {
    return has(Targets.node(node.node().name()));
  }

  Epoch.Leave at(long now) {
    boolean steer = has(Targets.BATTERY);
    return new Epoch.Leave(
        arrivals().filter(leave -> now < leave.until()).isPresent(),
        steer,
        steer && has(Targets.GRID_CHARGING));
  }
}
