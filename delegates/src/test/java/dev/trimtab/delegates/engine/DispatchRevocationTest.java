package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.approval.StandingDesk;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import java.util.Map;
import java.util.Set;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.Test;

class DispatchRevocationTest extends JobsProcessTest {
  @Test
  void aJobThatAStandingApprovalAdmittedGoesToAPersonOnceThatIsRevoked() {
    ProcessInstance request =
        start(
            StandingRequest.PROCESS,
            Map.of("kind", Dispatching.NAME, "cluster", CLUSTER, "template", "tiles"));
    ProcessInstance run = job("tiles", 100);
    // The grant comes after the dispatcher has found none, and before the run asks.
    dispatcher().look();
    decide(request, "approver", "approve");
    runJobs();
    assertThat(plan(run).standingId()).contains(request.getId());

    StandingApproval standing = store.standingApprovals().find(request.getId()).orElseThrow();
    new StandingDesk(loops.independent()).revoke(standing, new Caller("approver", Set.of()));
    dispatch();

    assertThat(submitted()).isEmpty();
    assertThat(status(run).waitingFor()).contains("approvers");
  }
}
