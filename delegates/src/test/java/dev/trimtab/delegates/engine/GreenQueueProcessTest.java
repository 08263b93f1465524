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
import dev.trimtab.delegates.kinds.green.Greening;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Epochs and Trimtab's own queue, on a batch system that has no start times, like YARN. */
class GreenQueueProcessTest extends EpochsProcessTest {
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
  void aJobThatTheEpochWidensIsSubmittedOnItsNewProcessorsAndKeepsItsTimeLimit() {
    approve(start(Greening.NAME, Map.of("cluster", CLUSTER, "method", "cgdp")));
    train(Map.of("size", "20"));

    for (int hour = 0; hour < 25 && batch.submissions().isEmpty(); hour++) {
      later(ofHours(1));
      dispatch();
    }

    Submission submitted = batch.submissions().get(0);
    assertThat(submitted.processors()).as("a whole node takes the least energy").isEqualTo(8);
    assertThat(submitted.command()).containsExactly("train-model", "20", "--threads=8");
    assertThat(submitted.timeLimit()).isEqualTo(ofHours(4));
  }

  @Test
  void aNarrowedJobIsSubmittedWithALongerTimeLimit() {
    store.jobs().defer(train(Map.of()).getId(), evening, 2);

    dispatch();

    Submission submitted = batch.submissions().get(0);
    assertThat(submitted.processors()).isEqualTo(2);
    assertThat(submitted.command()).containsExactly("train-model", "3", "--threads=2");
    // A tenth is serial, so 4 h on four processors are 4 h * 0.55 / 0.325 on two.
    assertThat(submitted.timeLimit()).isEqualTo(Duration.ofSeconds(24_369));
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
}
