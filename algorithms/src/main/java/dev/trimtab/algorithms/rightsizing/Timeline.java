package dev.trimtab.algorithms.rightsizing;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One workload's requests over a replay. It starts from those that are known. */
final class Timeline {
  private final Workload workload;
  private final List<RequestChange> changes = new ArrayList<>();
  private Optional<Resources> requests = Optional.empty();

  Timeline(Workload workload) {
    this.workload = workload;
    workload.requests().ifPresent(known -> set(Long.MIN_VALUE, known));
  }

  Workload workload() {
    return workload;
  }

  /** By time, each at a sample, and each unlike the one before. */
  List<RequestChange> changes() {
    return changes;
  }

  /** The workload as a planner may see it. */
  Workload before(Instant now) {
    List<Usage> past = new ArrayList<>();
    workload.usage().forEach(replica -> past.add(replica.before(now.getEpochSecond())));
    return new Workload(
        workload.name(),
        past,
        workload.replicas(),
        requests,
        workload.model(),
        workload.metadata(),
        workload.queue());
  }

  /** The requests are in force from the first sample at or after the time. */
  void set(long time, Resources next) {
    requests = Optional.of(next);
    workload.usage().stream()
        .flatMap(replica -> Stream.of(replica.cpuCores(), replica.memoryBytes()))
        .map(series -> series.since(time))
        .filter(series -> !series.isEmpty())
        .mapToLong(series -> series.time(0))
        .min()
        .ifPresent(
            sample ->
                append(new RequestChange(workload.name(), Instant.ofEpochSecond(sample), next)));
  }

  /** Of several changes within a gap, only the last is ever in force. */
  private void append(RequestChange change) {
    if (last().filter(last -> last.time().equals(change.time())).isPresent()) {
      changes.remove(changes.size() - 1);
    }
    if (last().filter(last -> last.requests().equals(change.requests())).isEmpty()) {
      changes.add(change);
    }
  }

  private Optional<RequestChange> last() {
    return changes.isEmpty() ? Optional.empty() : Optional.of(changes.get(changes.size() - 1));
  }
}
