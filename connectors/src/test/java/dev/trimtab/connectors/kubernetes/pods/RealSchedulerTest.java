package dev.trimtab.connectors.kubernetes.pods;

import static dev.trimtab.connectors.kubernetes.RealKubernetes.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.algorithms.placement.search.Layout;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.LivePod;
import dev.trimtab.connectors.kubernetes.Query;
import dev.trimtab.connectors.kubernetes.RealKubernetes;
import dev.trimtab.connectors.kubernetes.pods.Examples.Example;
import dev.trimtab.connectors.pods.Survey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The real kube-scheduler is the oracle: it is offered each example's pod on each node. */
@Tag("server")
class RealSchedulerTest {
  private static final String PROBE = "example.com/probe";

  private final String prefix = "rule-" + UUID.randomUUID().toString().substring(0, 8);
  private final KubernetesApi api = new RealKubernetes().api();
  private final List<Runnable> cleanUp = Collections.synchronizedList(new ArrayList<>());

  @AfterEach
  void leaveNothingBehind() {
    Collections.reverse(cleanUp);
    cleanUp.forEach(Runnable::run);
  }

  @Test
  void theModelAdmitsAPodWhereTheSchedulerBindsIt() {
    List<Example> examples = Examples.all(prefix);
    Survey survey = setUp(examples);
    Layout layout = Layout.of(survey.required());

    Map<String, Set<String>> bound = bindings(examples);

    SoftAssertions.assertSoftly(
        softly ->
            examples.forEach(
                example ->
                    softly
                        .assertThat(bound.get(example.namespace()))
                        .as(example.name())
                        .containsExactlyElementsOf(example.admitted(survey, layout))
                        .containsExactlyElementsOf(example.fits())));
  }

  /** The model also keeps the neighbours' own spreads and affinities, but these have none. */
  @Test
  void theyAgreeOnRandomMixturesOfRules() {
    List<Example> examples = Examples.of(prefix, RandomCases.of(Long.getLong("seed", 1), 80));
    Survey survey = setUp(examples);
    Layout layout = Layout.of(survey.required());
    List<Example> planned = examples.stream().filter(one -> !one.isPinned(survey)).toList();

    Map<String, Set<String>> bound = bindings(planned);

    assertThat(bound.values()).filteredOn(nodes -> !nodes.isEmpty()).hasSizeGreaterThan(30);
    SoftAssertions.assertSoftly(
        softly ->
            planned.forEach(
                example ->
                    softly
                        .assertThat(example.admitted(survey, layout))
                        .as(example.given().toString())
                        .containsExactlyElementsOf(bound.get(example.namespace()))));
  }

  private Survey setUp(List<Example> examples) {
    Examples.addNodes(this::create);
    examples.forEach(example -> example.setUp(this::create));
    return new Surveyor(api).survey(Examples.manifest(examples));
  }

  /** The nodes that the scheduler binds each example's pod to, by namespace. */
  private Map<String, Set<String>> bindings(List<Example> examples) {
    Map<String, Set<String>> bound = new HashMap<>();
    for (int round = 0; round < Examples.nodeNames().size(); round++) {
      for (LivePod pod : offer(examples, round)) {
        Set<String> nodes = bound.computeIfAbsent(pod.owner().namespace(), any -> new TreeSet<>());
        pod.spec().node().ifPresent(nodes::add);
      }
    }
    return bound;
  }

  /** Offers each example one node, waits for the verdicts, and takes the pods away again. */
  private List<LivePod> offer(List<Example> examples, int round) {
    List<String> nodes = Examples.nodeNames();
    for (int i = 0; i < examples.size(); i++) {
      ObjectNode probe = examples.get(i).probe(nodes.get((i + round) % nodes.size()));
      probe.withObject("/metadata/labels").put(PROBE, "true");
      api.create(ApiResource.PODS, examples.get(i).namespace(), probe);
    }
    await("the scheduler", () -> probes().stream().allMatch(RealSchedulerTest::isDecided));
    List<LivePod> verdicts = probes();
    verdicts.forEach(pod -> api.delete(ApiResource.PODS, pod.owner().namespace(), pod.name()));
    await("the probes to go", () -> probes().isEmpty());
    return verdicts;
  }

  private List<LivePod> probes() {
    return api.list(ApiResource.PODS, Query.ALL.withLabels(PROBE), LivePod::read);
  }

  private static boolean isDecided(LivePod pod) {
    return pod.spec().node().isPresent()
        || pod.condition("PodScheduled")
            .filter(c -> c.reason().equals("Unschedulable"))
            .isPresent();
  }

  private void create(ApiResource resource, String namespace, ObjectNode object) {
    api.create(resource, namespace, object);
    if (namespace.isEmpty() || resource.equals(ApiResource.PODS)) {
      cleanUp.add(() -> api.delete(resource, namespace, Fields.name(object)));
    }
  }
}
