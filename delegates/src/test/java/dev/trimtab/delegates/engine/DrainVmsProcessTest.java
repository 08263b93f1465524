package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.connectors.cloud.HostService;
import dev.trimtab.connectors.simulation.cloud.CloudFaults.Fate;
import dev.trimtab.connectors.simulation.cloud.CloudScenario;
import dev.trimtab.connectors.simulation.cloud.Guest;
import dev.trimtab.connectors.simulation.cloud.Hypervisor;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.delegates.engine.runs.RunStatus;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DrainVmsProcessTest extends MigrationsProcessTest {
  @BeforeEach
  void beginSmall() {
    cloud.play(SMALL);
  }

  @Test
  void aHostIsDisabledAndEmptiedAndOnlyARevertReopensIt() {
    cloud.play(SMALL.with(Guest.named("pet", HOT).optedOut()));
    ProcessInstance run = drain();
    assertThat(plan(run).summary()).startsWith("Disable compute-1 and migrate 3 VMs");
    assertThat(shortfalls(run)).isEqualTo(Map.of("Must stay on compute-1", List.of("pet")));

    carriedOut(run);
    assertThat(plan(run).state()).isEqualTo(PlanState.VERIFIED);
    assertThat(on(HOT)).containsExactly("pet");
    assertThat(service().disabledReason().orElseThrow()).startsWith("Drained by Trimtab");
    RunStatus again = status(drain());
    assertThat(again.state()).isEqualTo(RunStatus.State.FAILED);
    assertThat(again.reason().orElseThrow())
        .contains("compute-1 is disabled, but not empty", "pet: ");

    ProcessInstance reopen = revert(run);
    assertThat(plan(reopen).summary()).startsWith("Revert: Enable compute-1");
    assertThat(skipped(reopen).values())
        .containsOnly("compute-1 is disabled, so nothing moves back onto it.");
    carriedOut(reopen);
    assertThat(service().status()).isEqualTo(Host.Status.OPEN);
    carriedOut(revert(run));
    assertThat(on(COOL)).isEmpty();
  }

  @Test
  void aHostThatSomeoneElseDisabledStaysTheirs() {
    ProcessInstance run = drain();
    cloud.disable(HOT, "Bad fan");
    carriedOut(run);

    assertThat(on(HOT)).isEmpty();
    assertThat(status(revert(run)).planId()).isEmpty();
    assertThat(status(drain()).reason().orElseThrow()).contains("It is disabled and empty.");
    assertThat(service().disabledReason()).contains("Bad fan");
  }

  @Test
  void nothingMovesUnlessTheHostIsDisabled() {
    ProcessInstance excluded = drain();
    answer(excluded, "approver", Map.of("decision", "approve", "excluded", "1"));
    assertThat(states(excluded)).isEqualTo("excluded skipped skipped skipped");

    ProcessInstance reopened = drain();
    approve(reopened);
    cloud.enable(HOT);
    finish(reopened, () -> {});
    assertThat(states(reopened)).isEqualTo("failed verified skipped skipped");
  }

  @Test
  void aHostThatAnotherTookOverIsNotEnabled() {
    cloud.play(CloudScenario.EMPTY.with(Hypervisor.named(HOT)));
    ProcessInstance run = carriedOut(drain());
    cloud.disable(HOT, "Bad fan");

    assertThat(status(revert(run)).reason().orElseThrow())
        .contains("Someone else has disabled it (Bad fan)");
  }

  @Test
  void nothingIsUndoneOntoIt() {
    ProcessInstance run = drain();
    approve(run);
    pass(Duration.ofMinutes(2));
    cloud.faults().setExtraWatts(COOL, 600);
    finish(run, () -> {});

    assertThat(incident(run)).contains("compute-1 is disabled, so nothing moves back onto it");
  }

  @Test
  void aVmThatFailedGoesLastInTheNextDrainWhichNeedsNoMeterOnItsHost() {
    cloud.faults().afflictNext(Fate.MIGRATION_FAILS, 1);
    cloud.faults().setBmcDead(HOT, true);
    ProcessInstance first = carriedOut(drain());
    assertThat(states(first)).isEqualTo("verified failed skipped skipped");

    ProcessInstance second = carriedOut(drain());
    assertThat(vm(second, 3)).isEqualTo(vm(first, 2));
    assertThat(actions(second)).allMatch(one -> one.reason().orElseThrow().startsWith("Healthy"));
  }

  @Test
  void whatIsBeyondMaxActionsIsLeftForTheNextDrain() {
    cloud.play(SMALL.with(Hypervisor.named("third")).withVms("more", 18, HOT));
    ProcessInstance run = drain();

    assertThat(actions(run)).hasSize(20);
    assertThat(shortfalls(run).get("Left for the next drain of compute-1")).hasSize(2);
  }

  @Test
  void aHostThatDoesNotExistFailsTheRun() {
    RunStatus run = status(migrate("drain", "compute-9"));

    assertThat(run.state()).isEqualTo(RunStatus.State.FAILED);
    assertThat(run.reason().orElseThrow()).contains("no host 'compute-9'");
  }

  private HostService service() {
    return cloud.service(HOT).orElseThrow();
  }
}
