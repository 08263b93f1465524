package dev.trimtab.connectors.slurm;

import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchQueue;
import dev.trimtab.connectors.batch.BatchRefusal;
import dev.trimtab.connectors.batch.BatchSurvey;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.probes.Reading;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/** The cluster that the settings name. Making one calls nothing. */
public final class SlurmQueue implements BatchQueue {
  private final String missing;

  public SlurmQueue(SlurmSettings settings) {
    missing = "Trimtab cannot call " + settings + " yet.";
  }

  public Reading probe() {
    return Reading.down(missing);
  }

  @Override
  public BatchSurvey survey() {
    throw new BatchRefusal(missing);
  }

  @Override
  public String reserve(Submission submission) {
    throw new BatchRefusal(missing);
  }

  @Override
  public void launch(String id, Submission submission) {
    throw new BatchRefusal(missing);
  }

  @Override
  public Map<String, BatchJob> follow(Collection<String> ids) {
    throw new BatchRefusal(missing);
  }

  @Override
  public void cancel(String id) {
    throw new BatchRefusal(missing);
  }

  @Override
  public Optional<StartTimes> startTimes() {
    return Optional.empty();
  }

  @Override
  public Optional<NodePower> nodePower() {
    return Optional.empty();
  }
}
