package dev.trimtab.connectors.pods;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Resource;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/**
 * What every cluster of pods must do. Each test deploys its own workload, and needs three open
 * hosts with a little room.
 */
public abstract class PodClusterContract {
  private static final String MARK = "contract-mark";
  private static final int MOST_LOOKS = 300;
  private static final String MANIFEST =
      """
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: subject, namespace: %s}
      spec:
        replicas: 2
        selector: {matchLabels: {app: subject}}
        template:
          metadata: {labels: {app: subject}}
          spec:
            containers:
              - name: main
                image: registry.example/subject:1
                resources: {requests: {cpu: 150m, memory: 64Mi}}
      """;

  protected abstract PodCluster cluster();

  /** One that is empty when a test begins. */
  protected abstract String namespace();

  /** A moment between two looks. */
  protected abstract void letTimePass();

  @Test
  void aSurveyAddsAManifestsPodsOnNoHostAndWritesNothing() {
    Survey survey = cluster().survey(manifest());

    assertThat(survey.hosts()).extracting(Host::name).isEqualTo(survey.cluster().hosts().names());
    assertThat(survey.pods()).hasSize(survey.cluster().containers().count());
    int cpu = survey.cluster().resources().stream().map(Resource::name).toList().indexOf("cpu");
    assertThat(survey.newContainers().get(subject()))
        .hasSize(2)
        .allSatisfy(
            pod -> {
              assertThat(survey.cluster().containers().host()[pod]).isEqualTo(Containers.NOWHERE);
              assertThat(survey.cluster().containers().demand()[pod][cpu]).isEqualTo(150);
            });
    assertThat(cluster().refusals(manifest())).isEmpty();
    assertThat(cluster().look(launch(MARK))).isEqualTo(new Stage.Untouched());
    assertThat(cluster().find(subject())).isEmpty();
  }

  @Test
  void aLaunchLandsAsPlannedAndOnlyItsOwnMarkChangesOrRemovesIt() {
    deploy();
    Replicas deployed = replicas();

    assertThat(hosts()).containsExactlyInAnyOrder(host(0), host(1));
    assertThat(deployed.ready()).isEqualTo(2);
    assertThat(deployed.mark()).contains(MARK);
    assertThat(cluster().survey(manifest()).newContainers()).isEmpty();
    assertThat(cluster().advance(launch(MARK))).isEqualTo(new Stage.Done());
    assertThat(cluster().advance(launch("other-mark"))).isInstanceOf(Stage.Refused.class);
    cluster().remove(subject(), "other-mark");
    assertThat(replicas()).isEqualTo(deployed);

    cluster().remove(subject(), MARK);
    until(() -> cluster().find(subject()).isEmpty());
    cluster().remove(subject(), MARK);
  }

  @Test
  void aMoveMakesBeforeItBreaksAndHappensOnceForItsKey() {
    deploy();
    Move there = move("there", Optional.of(replicas().on(host(0)).get(0).uid()), 0, 2);
    assertThat(cluster().look(there)).isEqualTo(new Stage.Untouched());

    carryOut(there);
    Replicas moved = replicas();
    assertThat(hosts()).containsExactlyInAnyOrder(host(1), host(2));
    assertThat(cluster().advance(there)).isEqualTo(new Stage.Done());
    assertThat(replicas()).isEqualTo(moved);

    carryOut(move("back", Optional.empty(), 2, 0));
    assertThat(hosts()).containsExactlyInAnyOrder(host(0), host(1));
  }

  @Test
  void aMoveThatIsRefusedOrAbandonedLeavesTheWorkloadAsItWas() {
    deploy();
    Replicas before = replicas();
    Move ofNothing = move("nothing", Optional.of("no-such-pod"), 0, 2);
    Move abandoned = move("abandoned", Optional.of(before.on(host(0)).get(0).uid()), 0, 2);

    assertThat(cluster().advance(ofNothing)).isInstanceOf(Stage.Refused.class);
    cluster().advance(abandoned);
    cluster().abandon(abandoned);

    assertThat(cluster().look(abandoned)).isEqualTo(new Stage.Untouched());
    assertThat(replicas()).isEqualTo(before);
  }

  @Test
  void aCordonClosesAHostUntilItIsLifted() {
    String name = host(2);
    cluster().setCordoned(name, true);
    try {
      cluster().setCordoned(name, true);
      Cluster model = cluster().survey().cluster();
      assertThat(model.hosts().closed().get(model.hosts().names().indexOf(name))).isTrue();
      assertThat(cluster().host(name).orElseThrow().cordoned()).isTrue();
    } finally {
      cluster().setCordoned(name, false);
    }
    assertThat(cluster().host(name).orElseThrow().cordoned()).isFalse();
    assertThat(cluster().host("no-such-host")).isEmpty();
  }

  protected final Workload subject() {
    return new Workload(namespace(), "Deployment", "subject");
  }

  protected final String host(int number) {
    return cluster().survey().hosts().stream()
        .filter(host -> host.whyClosed().isEmpty())
        .toList()
        .get(number)
        .name();
  }

  protected final void deploy() {
    Launch launch = launch(MARK);
    until(() -> cluster().advance(launch) instanceof Stage.Done);
  }

  protected final Move move(String key, Optional<String> uid, int from, int to) {
    return new Move(namespace() + "-" + key, subject(), uid, host(from), host(to), true);
  }

  protected final Replicas replicas() {
    return cluster().find(subject()).orElseThrow();
  }

  private void carryOut(Move move) {
    until(
        () -> {
          Stage stage = cluster().advance(move);
          assertThat(replicas().ready()).as("ready replicas at %s", stage).isGreaterThan(1);
          return stage instanceof Stage.Done;
        });
    assertThat(cluster().look(move)).isEqualTo(new Stage.Done());
  }

  private List<String> hosts() {
    return replicas().pods().stream().flatMap(pod -> pod.host().stream()).toList();
  }

  private String manifest() {
    return MANIFEST.formatted(namespace());
  }

  private Launch launch(String mark) {
    return new Launch(mark, subject(), manifest(), List.of(host(0), host(1)));
  }

  private void until(BooleanSupplier done) {
    for (int looks = 0; !done.getAsBoolean(); looks++) {
      assertThat(looks).as("looks without an end").isLessThan(MOST_LOOKS);
      letTimePass();
    }
  }
}
