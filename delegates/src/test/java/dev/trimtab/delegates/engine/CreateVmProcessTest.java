package dev.trimtab.delegates.engine;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.plan.Facts;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.connectors.cloud.Blueprint.Quota;
import dev.trimtab.connectors.simulation.cloud.Catalogue;
import dev.trimtab.connectors.store.Pause;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.kinds.vms.creating.CreatedVm;
import dev.trimtab.delegates.kinds.vms.creating.Creating;
import dev.trimtab.delegates.loop.Choice;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.junit.jupiter.api.Test;

/** From a request to its approval, and on while nothing goes wrong in the cloud. */
class CreateVmProcessTest extends NewVmsProcessTest {

  @Test
  void aVmIsMadeAsShownAndItsIdIsKnownAsSoonAsItIsUp() {
    ProcessInstance run = create("web", "image", "debian-12", "model", "");
    assertThat(plan(run).summary()).startsWith("Create the VM web in creating/demo");
    assertThat(facts(run))
        .containsEntry("Project", List.of("demo"))
        .containsEntry("Flavour", List.of("large"))
        .containsEntry("Image, in place of ubuntu-24.04", List.of("debian-12"))
        .containsEntry("Network", List.of("private"))
        .containsEntry("Key pair", List.of("demo"))
        .containsEntry("Security groups", List.of("default", "ssh"))
        .containsEntry("Quota left afterwards", List.of("30 VMs, 240 vCPUs, 480 GiB of memory"))
        .containsEntry("VM load", List.of("Measured."));
    assertThat(overview(run).watts().orElseThrow().added().get("roomy")).isCloseTo(46, within(4.0));
    assertThat(cloud.writeCounts()).isEmpty();

    approve(run);
    assertThat(vms(run).get(0).id()).isEmpty();
    pass(Duration.ofMinutes(1));
    CreatedVm made = vms(run).get(0);
    assertThat(made.state()).isEqualTo("applied");
    assertThat(made.host()).contains("roomy");
    assertThat(made.addresses())
        .isNotEmpty()
        .isEqualTo(cloud.server(made.id().orElseThrow()).orElseThrow().addresses());

    pass(Duration.ofMinutes(2));
    assertThat(status(run).state()).isEqualTo(RunStatus.State.SUCCEEDED);
    assertThat(reason(run, "demo/web"))
        .containsPattern(
            "roomy draws 4\\d\\d W \\(4\\d\\d W before\\), within its limit of 1000 W");
    BpmnAwareTests.assertThat(run)
        .hasPassedInOrder("requested", "plan", "carry-out", "record-outcome", "ended");
    assertNotPlanned(create("web"), "The project demo already has web. Choose another name.");
  }

  @Test
  void eachMethodPicksItsOwnHost() {
    Map.of("ecprf", "low", "nova", "spare", "reactive", "spare")
        .forEach(
            (method, host) -> {
              ProcessInstance run = carriedOut(create(method, "method", method, "flavor", "small"));
              assertThat(vms(run).get(0).host()).as(method).contains(host);
              assertThat(states(run)).isEqualTo("verified");
            });
  }

  @Test
  void aPublishedMethodThatWouldMakeAHotSpotSaysSo() {
    ProcessInstance run = create("web", "method", "ecprf", "count", "2");

    assertThat(actions(run).get(0).action().evidence().level()).contains(Risk.Level.LOW);
    assertThat(actions(run).get(1).action().evidence().level()).contains(Risk.Level.HIGH);
  }

  @Test
  void onlyTheApprovedPartIsMadeAndARevertDeletesOnlyThat() {
    ProcessInstance run = create("web", "count", "4");
    answer(run, "approver", Map.of("decision", "approve", "excluded", "2"));
    finish(run, () -> {});
    assertThat(states(run)).isEqualTo("verified excluded verified verified");
    assertThat(cloud.writeCounts()).isEqualTo(Map.of("web-1", 1, "web-3", 1, "web-4", 1));

    ProcessInstance back = revert(run);
    assertThat(plan(back).summary()).startsWith("Revert: Delete 3 VMs");
    assertThat(actions(back))
        .allMatch(entry -> entry.action().evidence().risks().contains(Risk.IRREVERSIBLE));
    cloud.delete(vms(run).get(0).id().orElseThrow());
    cloud.create(Catalogue.TEMPLATES.get("small"), "web-1", "roomy", "not-ours");
    carriedOut(back);

    assertThat(states(back)).isEqualTo("verified verified verified");
    assertThat(names()).contains("web-1").doesNotContain("web-3", "web-4");
    assertThat(status(revert(back)).reason().orElseThrow()).contains("Nothing to do");
  }

  @Test
  void badVariablesAreRefusedWithTheirCause() {
    assertRefused(400, "have [large, medium, small]", () -> create("web", "template", "huge"));
    assertRefused(400, "'template' is required", () -> create("web", "template", " "));
    assertRefused(400, "'name' is required", () -> create(""));
    for (String name : List.of("-web", "web-", "a b", "a/b", "x".repeat(64))) {
      assertRefused(400, "at most 63 letters, digits and hyphens", () -> create(name));
    }
    assertRefused(400, "at most 60", () -> create("x".repeat(61), "count", "10"));
    assertRefused(400, "from 1 to 100", () -> create("web", "count", "0"));
    assertRefused(400, "one line", () -> create("web", "image", "a\nb"));
    assertRefused(400, "default, ecprf, nova, reactive", () -> create("web", "method", "best"));
    assertRefused(400, "'network' is not known", () -> create("web", "network", "public"));
    assertThat(loops.independent().kind(Creating.NAME).choices().get("template:creating"))
        .extracting(Choice::value)
        .containsExactly("large", "medium", "small");
  }

  @Test
  void whatCannotBeMadeEndsTheRunBeforeAnyApproval() {
    assertNotPlanned(create("web", "flavor", "huge"), "no flavor 'huge'", "Correct the request");
    assertNotPlanned(create("web", "image", "dos"), "no image 'dos'");
    assertNotPlanned(create("web", "count", "21"), "A plan holds 20 actions at most");
    cloud.faults().setQuota(new Quota(50, 172, Double.POSITIVE_INFINITY));
    assertNotPlanned(create("web", "count", "3"), "(vCPUs: 24 needed, 20 left)", "quota raised");
    List.of("full", "low", "spare").forEach(host -> cloud.disable(host, "Maintenance"));
    cloud.faults().setBmcDead("roomy", true);
    pass(Duration.ofHours(1));
    assertNotPlanned(
        create("web"), "web needs 8 vCPUs, 16 GiB", "3 hosts is disabled", "has unknown watts");
  }

  @Test
  void aPlanThatWaitsKeepsItsNamesQuotaAndWatts() {
    List.of("full", "roomy", "spare").forEach(host -> cloud.disable(host, "Maintenance"));
    ProcessInstance first = create("web");

    assertNotPlanned(create("web"), plan(first).id() + " is about to create web");
    assertNotPlanned(create("db"), "over its power limit", "That counts 1 VM", plan(first).id());
    cloud.enable("roomy");
    cloud.faults().setQuota(new Quota(20, 400, Double.POSITIVE_INFINITY));
    assertNotPlanned(create("db"), "VMs: 1 needed, 0 left");
    answer(first, "approver", Map.of("decision", "reject"));
    assertThat(plan(create("web")).state()).isEqualTo(PlanState.PROPOSED);
  }

  @Test
  void ofTwoPlansThatNoLongerBothFitOnlyTheFirstIsCarriedOut() {
    ProcessInstance first = create("web");
    ProcessInstance hot = create("db");
    ProcessInstance dear = create("mail", "method", "nova", "count", "2");
    cloud.faults().setExtraWatts("roomy", 510);
    cloud.faults().setQuota(new Quota(21, 400, Double.POSITIVE_INFINITY));
    pass(Duration.ofMinutes(2));

    List.of(first, hot, dear).forEach(this::approve);
    finish(dear, () -> {});

    assertThat(states(first)).isEqualTo("verified");
    assertThat(reason(hot, "demo/db")).contains("By now roomy would be over its power limit");
    assertThat(states(dear)).isEqualTo("verified skipped");
    assertThat(reason(dear, "demo/mail-2")).contains("too little quota");
  }

  @Test
  void ofTwoApprovedPlansThatAreCheckedAtOnceTheOlderGoesAhead() {
    store.pauses().set(new Pause(Pause.Mode.MANUAL, "test", "", Instant.EPOCH));
    List<ProcessInstance> runs = List.of(create("web"), create("db"));
    runs.forEach(this::approve);
    cloud.faults().setQuota(new Quota(20, 400, Double.POSITIVE_INFINITY));

    Controls<?> controls = loops.independent().controls(plan(runs.get(0)));
    assertThat(runs)
        .map(run -> controls.recheckAtTurn(actions(run), cluster.now()).size())
        .containsExactly(0, 1);
  }

  @Test
  void aHostThatClosedOrANameThatWasTakenMeanwhileSkipsTheVm() {
    ProcessInstance run = create("web", "count", "2");
    cloud.create(Catalogue.TEMPLATES.get("small"), "web-1", "full", "not-ours");
    cloud.disable("roomy", "Maintenance");

    carriedOut(run);

    assertThat(vms(run))
        .extracting(vm -> vm.reason().orElseThrow())
        .containsExactly(
            "Another VM of the project has taken its name.",
            "By now roomy is disabled or down. Start a new run.");
  }

  @Test
  void aProjectsOwnersAloneApprove() {
    ProcessInstance run = create("web", "cluster", "owned-cloud");

    assertThat(status(run).waitingFor()).contains("demo-owners");
    assertRefused(403, "demo-owners", () -> approve(run));
  }

  @Test
  void aStandingApprovalCoversOneTemplateAsItIsAtItsRate() {
    assertRefused(
        400,
        "Give 'template' and 'maxPerHour'",
        () -> start(StandingRequest.PROCESS, Map.of("cluster", CLUSTER, "kind", Creating.NAME)));
    ProcessInstance asked =
        start(
            StandingRequest.PROCESS,
            Map.of(
                "cluster", CLUSTER, "kind", Creating.NAME, "template", "large", "maxPerHour", "1"));
    assertThat(status(asked).reason().orElseThrow())
        .contains("VMs of the template large (flavour large, image ubuntu-24.04, project demo)");
    decide(asked, "approver", "approve");

    assertThat(plan(create("other", "image", "debian-12")).standingId()).isEmpty();
    assertThat(plan(create("third", "template", "small")).standingId()).isEmpty();
    assertThat(plan(create("blind", "method", "nova")).standingId()).isEmpty();
    ProcessInstance run = create("web", "count", "2");

    assertThat(status(run).results().plans())
        .extracting(RunStatus.Part::state)
        .containsExactly("applying", "proposed");
    assertThat(vms(run)).extracting(CreatedVm::name).containsExactly("web-1", "web-2");
    assertThat(cloud.writeCounts()).containsOnlyKeys("web-1");
  }

  private void assertNotPlanned(ProcessInstance run, String... words) {
    assertThat(status(run).state()).isEqualTo(RunStatus.State.FAILED);
    assertThat(status(run).planId()).isEmpty();
    assertThat(status(run).reason().orElseThrow())
        .startsWith("Nothing was created.")
        .contains(words);
    BpmnAwareTests.assertThat(run).hasPassed("nothing-to-do");
  }

  private Map<String, List<String>> facts(ProcessInstance run) {
    return overview(run).facts().get(0).rows().stream()
        .collect(toMap(Facts.Fact::label, Facts.Fact::values));
  }
}
