package dev.trimtab.connectors.kubernetes.apply;

import static dev.trimtab.connectors.kubernetes.Manifest.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.rightsizing.Size;
import dev.trimtab.connectors.containers.Health;
import dev.trimtab.connectors.containers.Standing.Stage;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.KubernetesApi.Patch;
import dev.trimtab.connectors.kubernetes.LivePod;
import dev.trimtab.connectors.kubernetes.Manifest;
import dev.trimtab.connectors.kubernetes.RealKubernetes;
import dev.trimtab.connectors.kubernetes.WorkloadKind;
import dev.trimtab.connectors.kubernetes.apply.ApplySettings.Mode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RealTemplateWayTest extends RealWayTest {
  private static final String SLOW = "{minReadySeconds: 300}";

  @Override
  Mode mode() {
    return Mode.TEMPLATE;
  }

  @ParameterizedTest
  @EnumSource
  void aSidecarIsResizedOnceAndPutBackExactly(WorkloadKind kind) {
    Size bare = size(100, 0, 0, 0);
    real.run(
        namespace, Manifest.of(kind, "web").container("app", LARGE).nativeSidecar("proxy", bare));
    JsonNode original = manifest(kind, "web").path("spec");
    Change<Size> change = new Change<>(namespace + "/web/proxy", bare, size(50, 64, 200, 128));

    carryOut(change);
    long generation = generation(kind);
    advance(change);
    assertThat(container("web/proxy").size()).isEqualTo(change.after());
    assertThat(generation(kind)).isEqualTo(generation);

    carryOut(change.inverse());
    assertThat(manifest(kind, "web").path("spec")).isEqualTo(original);
  }

  @Test
  void twoContainersRollOnceAndACrashIsLaidAtTheRightDoor() {
    real.run(namespace, web(2).container("logs", LARGE).with("/spec", SLOW));
    long generation = generation(WorkloadKind.DEPLOYMENT);
    ways().advance(List.of(shrink("web/app"), shrink("web/logs")));
    assertThat(generation(WorkloadKind.DEPLOYMENT)).isEqualTo(generation + 1);
    String pod = newPod();

    real.oomKill(namespace, pod, "logs", Instant.now());
    assertThat(health(shrink("web/logs")).oomKills()).isOne();
    assertThat(health(shrink("web/app"))).isEqualTo(Health.FINE);
  }

  @Test
  void anEvictionAndAServiceThatIsDownAreSeenAndHoldNoUndoUp() {
    real.run(namespace, web(1));
    Change<Size> cut = shrink("web/app");
    carryOut(cut);
    String evicted = newPod();
    report(
        evicted,
        "{phase: 'Failed', reason: 'Evicted', message: 'The node was low on resource: memory.'}");
    assertThat(health(cut).evictions()).isOne();

    RealKubernetes.await("its successor", () -> !newPod().equals(evicted));
    report(newPod(), "{conditions: [{type: 'Ready', status: 'False'}]}");
    assertThat(health(cut).unreadyFor()).isPositive();
    assertThat(look(cut).census().ready()).isZero();

    ways().takeBack(List.of(cut.inverse()));
    RealKubernetes.await("the undo", () -> look(cut.inverse()).stage() == Stage.DONE);
  }

  @Test
  void anEditOrAPauseSinceThePlanStopsTheWriteAndARefusalIsQuoted() {
    real.run(namespace, web(1));
    String app = namespace + "/web/app";
    Change<Size> stale = new Change<>(app, size(100, 128, 0, 512), SMALL);
    advance(stale);
    assertThat(look(stale).stage()).isEqualTo(Stage.DRIFTED);

    assertThat(ways().advance(List.of(new Change<>(app, LARGE, size(100, 512, 0, 256)))).get(app))
        .contains("(422)", "must be less than or equal to memory limit");
    assertThat(container("web/app").size()).isEqualTo(LARGE);

    edit(WorkloadKind.DEPLOYMENT, "web", "{spec: {paused: true}}");
    assertThat(look(shrink("web/app")).stage()).isEqualTo(Stage.BARRED);
  }

  @ParameterizedTest
  @EnumSource(names = {"DEPLOYMENT", "STATEFUL_SET"})
  void podsThatAQuotaRefusesAreASetbackOnceThatHasLasted(WorkloadKind kind) {
    pendingFor = Duration.ofSeconds(1);
    real.run(namespace, Manifest.of(kind, "web").container("app", LARGE));
    api.create(
        ApiResource.QUOTAS,
        namespace,
        json("{metadata: {name: 'tight'}, spec: {hard: {'requests.cpu': '300m'}}}"));
    RealKubernetes.await(
        "the quota",
        () ->
            api.get(ApiResource.QUOTAS, namespace, "tight")
                .orElseThrow()
                .at("/status/used")
                .isObject());
    Change<Size> grow = new Change<>(namespace + "/web/app", LARGE, size(400, 128, 0, 256));
    advance(grow);

    assertThat(awaitSetbacks(grow).get(0).reason()).contains("refused", "exceeded quota: tight");
    carryOut(grow.inverse());
  }

  @Test
  void aPassedProgressDeadlineIsASetback() {
    real.run(namespace, web(1).with("/spec", "{progressDeadlineSeconds: 1}"));
    Change<Size> huge = new Change<>(namespace + "/web/app", LARGE, size(999_000, 128, 0, 256));
    advance(huge);

    assertThat(awaitSetbacks(huge).get(0).reason()).contains("progress deadline");
  }

  @Test
  void theUndoOfAStuckStatefulSetEvictsItsBrokenPod() {
    real.run(
        namespace,
        Manifest.of(WorkloadKind.STATEFUL_SET, "web").replicas(2).container("app", LARGE));
    Change<Size> huge = new Change<>(namespace + "/web/app", LARGE, size(999_000, 128, 0, 256));
    advance(huge);
    RealKubernetes.await("the new pod", () -> podSizes("web").contains(huge.after()));

    advance(huge.inverse());
    RealKubernetes.await("the trap", () -> look(huge.inverse()).stage() == Stage.DUE);
    advance(huge.inverse());
    assertThat(podSizes("web")).as("only an undo evicts").contains(huge.after());
    ways().takeBack(List.of(huge.inverse()));
    carryOut(huge.inverse());
    assertThat(podSizes("web")).containsExactly(LARGE, LARGE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"{type: 'OnDelete'}|OnDelete", "{rollingUpdate: {partition: 1}}|partition"})
  void aStatefulSetThatWouldNotRollIsSkipped(String strategy, String cause) {
    real.create(
        namespace,
        Manifest.of(WorkloadKind.STATEFUL_SET, "web")
            .container("app", LARGE)
            .with("/spec/updateStrategy", strategy));

    assertThat(container("web/app").constraints().exclusion().orElseThrow()).contains(cause);
  }

  private void report(String pod, String status) {
    api.patch(
        ApiResource.POD_STATUS, namespace, pod, Patch.STRATEGIC, json("{status: %s}", status));
  }

  private long generation(WorkloadKind kind) {
    return manifest(kind, "web").at("/metadata/generation").asLong();
  }

  private String newPod() {
    Supplier<Optional<LivePod>> ready =
        () ->
            real.pods(namespace, "web").stream()
                .filter(pod -> pod.ready() && pod.runsWith("app", SMALL))
                .findFirst();
    RealKubernetes.await("a new pod", () -> ready.get().isPresent());
    return ready.get().orElseThrow().name();
  }
}
