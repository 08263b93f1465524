package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.plan.Attachment;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.pods.Pod;
import dev.trimtab.connectors.pods.Workload;
import dev.trimtab.connectors.simulation.PodFaults;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.kinds.placement.Deploying;
import dev.trimtab.delegates.kinds.placement.Reassigning;
import dev.trimtab.delegates.loop.Totals;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.camunda.bpm.engine.variable.Variables;
import org.camunda.bpm.engine.variable.value.FileValue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DeployProcessTest extends PodsProcessTest {
  private static final Workload WEB = new Workload("gallery", "Deployment", "web");
  private static final Workload API = new Workload("gallery", "Deployment", "api");

  private String example;

  @BeforeEach
  void readExample() throws IOException {
    example = Files.readString(Path.of("../examples/app.yaml"));
  }

  @Test
  void whatWasShownIsDeployedAsPlannedAndARevertRemovesIt() {
    ProcessInstance run = deploy("deployed", example);
    Overview shown = overview(run);
    assertThat(shown.attachments()).extracting(Attachment::text).containsExactly(example);
    assertThat(shown.facts().get(1).rows().toString())
        .contains(
            "gallery/api:2.4",
            "/bin/api serve",
            "gallery-api",
            "gallery-database",
            "part-of gallery");
    assertThat(shown.figures().get(1).before())
        .isEqualTo(Costs.of(pods("deployed").survey().cluster()).communication());
    runtime.setVariable(
        run.getId(), "manifest", file(example.replace("replicas: 3", "replicas: 1")));

    carriedOut(run);

    BpmnAwareTests.assertThat(run)
        .isEnded()
        .hasPassedInOrder("requested", "plan", "carry-out", "record-outcome", "ended");
    assertThat(states(run)).isEqualTo("verified verified verified");
    assertThat(action(run, "gallery/web").action().afterText())
        .isEqualTo("3 pods on " + String.join(", ", hostsOf("deployed", WEB)));
    assertThat(10_000 * Costs.of(pods("deployed").survey().cluster()).imbalance())
        .isCloseTo(shown.figures().get(0).after(), within(1e-6));
    assertThat(Totals.realised(actions(run))).isEqualTo(Totals.promised(actions(run)));
    String gain = Totals.inWords(Totals.realised(actions(run)));
    assertThat(gain).endsWith(", against a model of kube-scheduler's placement");
    assertThat(plan(run).summary()).endsWith(": " + gain);
    assertThat(plan(run).reason()).contains("3 verified; " + gain + ".");
    assertThat(status(deploy("deployed", example)).reason().orElseThrow())
        .contains("Nothing was deployed", "gallery/web: It exists already");

    ProcessInstance back = carriedOut(revert(run));
    assertThat(plan(back).summary()).startsWith("Revert: Remove 3 workloads");
    assertThat(states(back)).isEqualTo("verified verified verified");
    assertThat(pods("deployed").find(WEB)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"NEVER_READY", "CRASHES_LATER"})
  void oneWorkloadThatFailsTakesTheOthersWithIt(PodFaults.Fate fate) {
    List<Pod> before = pods("undeployed").survey().pods();
    pods("undeployed").faults().afflictNextPods(fate, 3);

    ProcessInstance run = carriedOut(deploy("undeployed", example));

    assertThat(states(run)).isEqualTo("undone undone undone");
    assertThat(plan(run).reason().orElseThrow()).endsWith("3 undone.");
    assertThat(reason(run, "gallery/api")).contains("goes with action 1");
    assertThat(pods("undeployed").survey().pods()).isEqualTo(before);
  }

  @Test
  void aWorkloadThatAppearsMeanwhileIsNeitherOverwrittenNorRemoved() {
    ProcessInstance late = deploy("raced", example);
    pods("raced").faults().afflictNextPods(PodFaults.Fate.LANDS_ELSEWHERE, 1);
    ProcessInstance early =
        carriedOut(deploy("raced", example.substring(0, example.indexOf("---"))));
    assertThat(reason(early, "gallery/web")).contains("Not all pods are on their planned hosts");
    assertThat(Totals.realised(actions(early))).isEmpty();

    carriedOut(late);

    assertThat(states(late)).isEqualTo("skipped skipped skipped");
    assertThat(reason(late, "gallery/api")).contains("gallery/web cannot be created. It exists");
    assertThat(pods("raced").writeCounts()).isEqualTo(Map.of("gallery/web", 3));

    ProcessInstance rest = deploy("raced", example);
    assertThat(overview(rest).shortfalls().get(0).targets())
        .containsExactly(new Skip("gallery/web", "It exists already, and is never overwritten."));
    carriedOut(revert(carriedOut(rest)));
    assertThat(hostsOf("raced", API)).isEmpty();
    assertThat(hostsOf("raced", WEB)).hasSize(3);
  }

  @Test
  void aWorkloadThatWasUpdatedSinceIsNotRemoved() {
    ProcessInstance run =
        carriedOut(deploy("updated", example.substring(0, example.indexOf("---"))));
    ProcessInstance back = revert(run);
    pods("updated").faults().edit(WEB);

    carriedOut(back);

    assertThat(states(back)).isEqualTo("skipped");
    assertThat(reason(back, "gallery/web")).contains("scaled or updated since it was deployed");
    assertThat(hostsOf("updated", WEB)).hasSize(3);
  }

  @Test
  void aStatefulSetIsCreatedLastSoThatItTakesNoRoomThatWasPlannedForOthers() {
    ProcessInstance run = deploy("surveyed", example.replaceFirst("Deployment", "StatefulSet"));

    assertThat(actions(run))
        .extracting(entry -> entry.target())
        .containsExactly("gallery/api", "gallery/cache", "gallery/web");
  }

  @Test
  void aPodThatFitsNowhereFailsTheRunWithTheAmounts() {
    ProcessInstance run = deploy("surveyed", example.replace("memory: 3Gi", "memory: 40Gi"));

    BpmnAwareTests.assertThat(run).isEnded().hasPassed("nothing-to-do");
    assertThat(status(run).state()).isEqualTo(RunStatus.State.FAILED);
    assertThat(status(run).reason().orElseThrow())
        .contains("Nothing was deployed", "gallery/cache", "40 GiB");
  }

  @ParameterizedTest
  @EnumSource
  void eachMethodPlansADeploymentAndADrain(Method method) {
    String name = method.label();
    ProcessInstance deploy =
        start(
            Deploying.NAME,
            Map.of("cluster", "surveyed", "manifest", file(example), "method", name));
    ProcessInstance drain =
        start(Reassigning.NAME, Map.of("cluster", "surveyed", "drain", "node-4", "method", name));

    assertThat(List.of(deploy, drain))
        .allMatch(run -> plan(run).origin().method().equals(name) && actions(run).size() > 2);
  }

  @Test
  void aNamespacesOwnersApproveAllOfAManifestOrItIsRefused() {
    assertThat(plan(deploy("teams", example.replace("gallery}", "shop}"))).approverGroup())
        .contains("shop-owners");
    assertRefused(
        400,
        "The namespace shop has its own approvers",
        () -> deploy("teams", example.replaceFirst("gallery}", "shop}")));
  }

  @Test
  void aManifestThatIsMissingOrNotAllowedIsRefused() {
    assertRefused(400, "trimtab.clusters.whole.deploy-namespaces", () -> deploy("whole", example));
    assertRefused(400, "empty", () -> deploy("surveyed", ""));
    assertRefused(
        400, "kube-system", () -> deploy("surveyed", example.replace("gallery}", "kube-system}")));
    assertRefused(
        400,
        "privileged",
        () ->
            deploy(
                "surveyed",
                example.replace(
                    "args: [--listen, \":8080\"]", "securityContext: {privileged: true}")));
    assertRefused(400, "is required", () -> start(Deploying.NAME, Map.of("cluster", "surveyed")));
    assertRefused(
        400,
        "must have the type File",
        () -> start(Deploying.NAME, Map.of("cluster", "surveyed", "manifest", "app.yaml")));
    assertRefused(
        400,
        "No standing approval covers",
        () ->
            start(StandingRequest.PROCESS, Map.of("cluster", "surveyed", "kind", Deploying.NAME)));
  }

  private ProcessInstance deploy(String cluster, String manifest) {
    return start(Deploying.NAME, Map.of("cluster", cluster, "manifest", file(manifest)));
  }

  private static FileValue file(String text) {
    return Variables.fileValue("app.yaml").file(text.getBytes(StandardCharsets.UTF_8)).create();
  }
}
