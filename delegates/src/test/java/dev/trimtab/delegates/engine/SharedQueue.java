package dev.trimtab.delegates.engine;

import static java.util.Objects.requireNonNull;

import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchQueue;
import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.batch.BatchSurvey;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Gives every engine the first one's simulated batch system. It notes each call by its job's key,
 * since the simulator would forgive a repeated one.
 */
final class SharedQueue implements BeanPostProcessor, BatchQueue {
  final List<String> reserved = new CopyOnWriteArrayList<>();
  final List<String> launched = new CopyOnWriteArrayList<>();

  private final String cluster;
  private volatile @Nullable BatchSite first;

  SharedQueue(String cluster) {
    this.cluster = cluster;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (!(bean instanceof Dispatching kind)) {
      return bean;
    }
    if (first == null) {
      first = kind.sites().get(cluster);
    }
    BatchSite site = requireNonNull(first);
    BatchSite shared =
        new BatchSite(cluster, this, site.clock(), site.templates(), site.weights(), site.green());
    return new Dispatching(Map.of(cluster, shared), kind.store());
  }

  @Override
  public BatchSurvey survey() {
    return queue().survey();
  }

  @Override
  public String reserve(Submission submission) {
    reserved.add(submission.key());
    return queue().reserve(submission);
  }

  @Override
  public void launch(String id, Submission submission) {
    launched.add(submission.key());
    queue().launch(id, submission);
  }

  @Override
  public Map<String, BatchJob> follow(Collection<String> ids) {
    return queue().follow(ids);
  }

  @Override
  public void cancel(String id) {
    queue().cancel(id);
  }

  @Override
  public Optional<StartTimes> startTimes() {
    return queue().startTimes();
  }

  @Override
  public Optional<NodePower> nodePower() {
    return queue().nodePower();
  }

  private BatchQueue queue() {
    return requireNonNull(first).queue();
  }
}
