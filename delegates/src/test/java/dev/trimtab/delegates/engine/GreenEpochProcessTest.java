package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.delegates.engine.runs.RunStatus;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.Test;

class GreenEpochProcessTest extends EpochsProcessTest {
  @Test
  void defersAJobToTheSun() {
    String patient = batch.submitOutside(PATIENT);
    ProcessInstance run = propose();
    assertThat(batch.writeCounts()).isEmpty();

    approve(run);
    assertWaitsForTheSun(patient);
    letTheEpochEnd(run);
    assertThat(status(run).state()).isEqualTo(RunStatus.State.SUCCEEDED);
  }
}
