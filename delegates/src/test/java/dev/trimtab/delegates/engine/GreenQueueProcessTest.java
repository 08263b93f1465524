package dev.trimtab.delegates.engine;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.simulation.batch.BatchScenario;
import dev.trimtab.connectors.simulation.batch.Programs;
import dev.trimtab.connectors.simulation.batch.UserJob;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.StoredJob;
import dev.trimtab.delegates.engine.runs.JobDispatchers;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

/** Epochs and Trimtab's own queue, on a batch system that has no start times, like YARN. */
class GreenQueueProcessTest extends EpochsProcessTest {
  @Autowired JobDispatchers dispatchers;

  @BeforeEach
  void letTrainingRun() {
    batch.play(BatchScenario.EMPTY.likeYarn());
    grant(Dispatching.NAME, "template", "train");
  }

  @Test
  void aDeferrableJobWaitsInTheQueueUntilTheEpochIsCancelled() {
    ProcessInstance epoch = inForce();
    assertThat(actions(epoch).stream().map(JournalEntry::target))
        .containsExactly("arriving jobs", "battery");
    ProcessInstance job = train(Map.of());

    dispatch();
    later(ofMinutes(1));
    dispatch();
    assertThat(batch.submissions()).isEmpty();
    assertThat(stored(job).notBefore().orElseThrow()).isAfter(cluster.now());

    cancel(epoch);
    dispatch();
    assertThat(batch.submissions()).singleElement().extracting(Submission::processors).isEqualTo(4);
  }

  @Test
  void aJobIsNotDeferredPastWhatItsDeadlineAllows() {
    inForce();
    Duration limit = Programs.TEMPLATES.get("train").timeLimit();
    Instant deadline = evening.plus(limit).plus(ofHours(1));
    ProcessInstance job = train(Map.of("deadline", deadline.toString()));

    later(ofMinutes(1));

    assertThat(stored(job).notBefore().orElse(evening)).isBefore(evening.plus(ofHours(1)));
  }

  @Test
  void aDeadlineThatCannotBeMetIsNamedInTheRunAndOnTheForm() {
    for (int node = 0; node < 10; node++) {
      batch.submitOutside(UserJob.of(8, ofHours(20)));
    }
    Instant deadline = evening.plus(Programs.TEMPLATES.get("train").timeLimit()).plus(ofHours(1));
    String target = "queued job " + train(Map.of("deadline", deadline.toString())).getId();

    ProcessInstance epoch = propose();

    assertThat(reason(epoch)).startsWith("Late: " + target + ". The cluster has no room for it");
    assertThat(store.overviews().of(plan(epoch).id()).shortfalls().get(0).targets())
        .extracting(Skip::target)
        .containsExactly(target);
    approve(epoch);
    assertThat(reason(epoch)).contains("in force", "Late: " + target);
  }

  private ProcessInstance train(Map<String, String> more) {
    Map<String, String> variables =
        new HashMap<>(Map.of("cluster", CLUSTER, "type", "train", "size", "3"));
    variables.putAll(more);
    return start(Dispatching.NAME, variables);
  }

  private void dispatch() {
    dispatchers.byCluster().get(CLUSTER).look();
    runJobs();
  }

  private StoredJob stored(ProcessInstance run) {
    return store.jobs().find(run.getId()).orElseThrow();
  }
}
