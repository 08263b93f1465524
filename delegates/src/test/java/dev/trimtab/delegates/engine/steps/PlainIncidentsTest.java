package dev.trimtab.delegates.engine.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.delegates.engine.steps.PlainIncidents.Place;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Refusal;
import java.net.URI;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PlainIncidentsTest {
  private static final Place APPLY =
      new Place("carry-out-plan", "Apply", "i-1", Optional.of("prod"));

  @Test
  void anOutageNamesTheStepAndTheCluster() {
    assertThat(APPLY.explain(new ClusterUnavailableException("It timed out")))
        .isEqualTo(
            "The step \"Apply\" could not reach the cluster 'prod'. It timed out. Check its"
                + " connectors on the Trimtab page, then retry this step. Nothing is changed"
                + " twice.");
  }

  @Test
  void whatALibrarySaidStaysOut() {
    Throwable quoting = catchThrowable(() -> URI.create("https://user:hunter2@ host"));

    assertThat(APPLY.explain(quoting))
        .isEqualTo(
            "The step \"Apply\" failed unexpectedly (IllegalArgumentException). The server's log"
                + " has the details, under i-1. Retry this step. If it fails again, cancel the"
                + " run.");
    assertThat(APPLY.explain(new IllegalStateException(quoting))).doesNotContain("hunter2");
  }

  @Test
  void trimtabsOwnWordsArePassedOn() {
    assertThat(APPLY.explain(new Impasse("It has no plan. Cancel it.")))
        .isEqualTo("It has no plan. Cancel it.");
    assertThat(APPLY.explain(Refusal.invalid("There is no cluster 'prod'.")))
        .startsWith("There is no cluster 'prod'. Correct the settings");
  }

  @Test
  void aFailedTrainingSaysThatPlansGoOn() {
    assertThat(
            new Place("train-model", "Train", "i-2", Optional.of("prod"))
                .explain(new OutOfMemoryError()))
        .contains("ran out of memory", "plans go on");
  }
}
