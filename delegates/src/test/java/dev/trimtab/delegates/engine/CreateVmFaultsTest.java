package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.simulation.cloud.CloudFaults.Fate;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.kinds.vms.creating.NewVm;
import dev.trimtab.delegates.loop.Caller;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.Test;

/** Whatever goes wrong, an action leaves one VM or none, and none that came up is deleted. */
class CreateVmFaultsTest extends NewVmsProcessTest {

  @Test
  void aLostReplyAndALostRequestEachLeaveOneVm() {
    cluster.faults().loseNextReplies(1);
    ProcessInstance replyLost = carriedOut(create("web"));
    cluster.faults().failNextWrites(1);
    ProcessInstance requestLost = carriedOut(create("db"));

    assertThat(List.of(replyLost, requestLost))
        .allMatch(run -> states(run).equals("verified") && vms(run).get(0).id().isPresent());
    assertThat(cloud.writeCounts()).isEqualTo(Map.of("web", 1, "db", 1));
  }

  @Test
  void aRequestThatIsStillInFlightIsWaitedFor() {
    cloud.faults().afflictNext(Fate.CREATE_LANDS_LATE, 1);
    ProcessInstance run = create("web");
    approve(run);
    pass(Duration.ofSeconds(10));
    assertThat(bearers(run)).isEmpty();
    assertThat(status(run).reason().orElseThrow()).contains("may still arrive");

    finish(run, () -> {});

    assertThat(states(run)).isEqualTo("verified");
    assertThat(cloud.writeCounts()).isEqualTo(Map.of("web", 1));
  }

  @Test
  void aDoubleIsDeletedOnlyIfItNeverCameUp() {
    ProcessInstance run = create("web");
    approve(run);
    String older = bearers(run).get(0).id();
    repeatRequest(run);
    pass(Duration.ofSeconds(20));
    pass(Duration.ofSeconds(30));
    assertThat(bearers(run)).extracting(Server::id).containsExactly(older);

    repeatRequest(run);
    cluster.advance(Duration.ofMinutes(1));
    finish(run, () -> {});

    assertThat(bearers(run)).hasSize(2);
    assertThat(vms(run).get(0).id()).contains(older);
    assertThat(reason(run, "demo/web")).contains("double " + bearers(run).get(1).id(), "is kept");
  }

  @Test
  void aDoubleThatCameUpStandsInForAFailedBuild() {
    cloud.faults().afflictNext(Fate.BUILD_FAILS, 1);
    ProcessInstance run = create("web");
    approve(run);
    repeatRequest(run);
    String younger = bearers(run).get(1).id();
    cluster.advance(Duration.ofMinutes(1));
    finish(run, () -> {});

    assertThat(bearers(run)).extracting(Server::id).containsExactly(younger);
    assertThat(vms(run).get(0).id()).contains(younger);
  }

  @Test
  void aVmThatCameUpAndBrokeWhileNobodyLookedIsKept() {
    ProcessInstance run = create("web");
    approve(run);
    cluster.advance(Duration.ofMinutes(1));
    cloud.faults().afflictNext(Fate.MIGRATION_BREAKS_VM, 1);
    cloud.migrate(bearers(run).get(0).id(), "spare");
    cluster.advance(Duration.ofHours(2));
    finish(run, () -> {});

    assertThat(states(run)).isEqualTo("failed");
    assertThat(reason(run, "demo/web")).contains("It may hold data");
    assertThat(bearers(run)).extracting(Server::state).containsExactly(Server.State.ERROR);
  }

  @Test
  void aVmThatEndsInErrorIsFailedAndDeletedAndItsSiblingStays() {
    cloud.faults().afflictNext(Fate.BUILD_FAILS, 1);

    ProcessInstance run = carriedOut(create("web", "count", "3"));

    assertThat(states(run)).isEqualTo("failed verified skipped");
    assertThat(status(run).state()).isEqualTo(RunStatus.State.FAILED);
    assertThat(vms(run).get(0).reason().orElseThrow())
        .contains("its image could not be fetched", "is deleted");
    assertThat(names()).contains("web-2").doesNotContain("web-1", "web-3");
  }

  @Test
  void aHostWhoseBuildsKeepFailingIsOnlyALastResort() {
    cloud.faults().afflictNext(Fate.BUILD_FAILS, 2);
    assertThat(
            Stream.of("one", "two", "three").map(name -> wanted(carriedOut(create(name))).host()))
        .containsExactly("roomy", "roomy", "spare");

    Stream.of("full", "low", "spare").forEach(host -> cloud.disable(host, "Repairs"));
    assertThat(wanted(create("db")).host()).isEqualTo("roomy");
  }

  @Test
  void aRefusalFailsWithTheCloudsWordsAndTheNameCanBeAskedForAgain() {
    cloud.faults().afflictNext(Fate.CREATE_REFUSED, 1);

    assertThat(reason(carriedOut(create("web")), "demo/web")).contains("Policy does not allow");
    assertThat(states(carriedOut(create("web")))).isEqualTo("verified");
  }

  @Test
  void aBuildThatNeverEndsOrIsCancelledIsDeleted() {
    cloud.faults().afflictNext(Fate.BUILD_NEVER_ENDS, 1);
    ProcessInstance stuck = create("web");
    approve(stuck);
    pass(Duration.ofMinutes(61));
    assertThat(reason(stuck, "demo/web")).contains("no progress for 1h", "called off");

    ProcessInstance cancelled = create("db");
    approve(cancelled);
    board.cancel(store.runs().find(cancelled.getId()).orElseThrow(), Caller.SCHEDULER);
    pass(Duration.ofMinutes(1));

    assertThat(names()).doesNotContain("web", "db");
  }

  @Test
  void aVmThatSomeoneDeletesIsNotMadeAgain() {
    ProcessInstance run = create("web");
    approve(run);
    cloud.delete(bearers(run).get(0).id());

    finish(run, () -> {});

    assertThat(states(run)).isEqualTo("failed");
    assertThat(names()).doesNotContain("web");
  }

  @Test
  void aVmIsKeptThoughItsHostGetsHotOrCannotBeReadOrIsAnother() {
    ProcessInstance hot = create("web");
    ProcessInstance unread = create("db", "method", "nova");
    List.of(hot, unread).forEach(this::approve);
    pass(Duration.ofMinutes(1));
    cloud.migrateOutside(vms(hot).get(0).id().orElseThrow(), "full");
    cloud.faults().setExtraWatts("full", 300);
    cloud.faults().setBmcDead("spare", true);

    finish(hot, () -> {});

    assertThat(reason(hot, "demo/web"))
        .contains("It is not on roomy", "over its limit of 800 W", "The VM is kept");
    assertThat(reason(unread, "demo/db")).contains("not observed", "watts of spare are unknown");
    assertThat(names()).contains("web", "db");
  }

  private void repeatRequest(ProcessInstance run) {
    NewVm vm = wanted(run);
    cloud.create(vm.recipe().pinned(), vm.name(), vm.host(), vm.key());
  }

  private NewVm wanted(ProcessInstance run) {
    return Json.read(actions(run).get(0).action().afterJson(), NewVm.class);
  }

  private List<Server> bearers(ProcessInstance run) {
    return cloud.created(wanted(run).recipe().pinned(), wanted(run).key());
  }
}
