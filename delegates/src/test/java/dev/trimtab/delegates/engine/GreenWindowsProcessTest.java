package dev.trimtab.delegates.engine;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.simulation.batch.BatchScenario;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import java.util.Map;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Trimtab's own queue can submit from 19:00 to 23:00 only, so never in the sun. */
class GreenWindowsProcessTest extends EpochsProcessTest {
  @Override
  String clusterName() {
    return "green-evenings";
  }

  @BeforeEach
  void letTrainingRun() {
    batch.play(BatchScenario.EMPTY.likeYarn());
    grant(Dispatching.NAME, "template", "train");
  }

  @Test
  void aJobIsSubmittedInTheLastWindowThatMeetsItsDeadline() {
    inForce();
    // With its limit of four hours, it must start an hour before tomorrow's window.
    train(Map.of("deadline", "26h"));

    later(ofMinutes(1));
    later(ofMinutes(176));
    dispatch();

    assertThat(batch.submissions()).hasSize(1);
  }

  @Test
  void anArrivalThatNoReplanSeesIsLetGoBeforeTheWindowCloses() {
    inForce();
    later(ofHours(2));
    ProcessInstance job = train(Map.of("deadline", "12h"));

    assertThat(stored(job).notBefore()).contains(evening.plus(ofMinutes(177)));
    cluster.advance(ofMinutes(57));
    dispatch();
    assertThat(batch.submissions()).hasSize(1);
  }

  @Test
  void aJobOfTheBatchSystemsOwnUsersNeedsNoWindow() {
    batch.play(BatchScenario.EMPTY);
    String patient = batch.submitOutside(PATIENT.optedIn(ofHours(18)));

    inForce();

    assertWaitsForTheSun(patient);
  }
}
