package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.Test;

/** Whoever asks for an epoch can read its plan, and may have no account on the cluster. */
class GreenPrivacyTest extends EpochsProcessTest {
  @Test
  void anEpochNamesOtherPeoplesJobsByTheirIdsAlone() {
    String id = batch.submitOutside(PATIENT.by("mallika", "merger-model"));
    ProcessInstance run = inForce();
    letTheEpochEnd(run);

    assertThat(action(run, "job " + id).action().why()).contains("asks for 8 processors");
    assertThat(
            "%s %s %s %s %s"
                .formatted(
                    actions(run),
                    store.plans().skipped(plan(run).id()),
                    store.overviews().asStored(plan(run).id()),
                    status(run),
                    store.ledger().all().toList()))
        .doesNotContain("mallika", "merger-model");
  }
}
