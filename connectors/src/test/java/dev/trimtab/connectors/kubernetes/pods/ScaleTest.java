package dev.trimtab.connectors.kubernetes.pods;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.trimtab.connectors.pods.Survey;
import java.lang.management.ManagementFactory;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Work is measured in bytes allocated, which a busy machine does not change. */
class ScaleTest {
  private static final String RULES =
      """
      {nodeSelector: {'topology.kubernetes.io/zone': '%2$s'},
       affinity: {
         podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [
           {labelSelector: %1$s, topologyKey: 'topology.kubernetes.io/zone'}]},
         podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [
           {labelSelector: %1$s, topologyKey: 'kubernetes.io/hostname'}]}},
       topologySpreadConstraints: [
         {labelSelector: %1$s, topologyKey: 'kubernetes.io/hostname', maxSkew: 1}]}\
      """;

  @Test
  void tenTimesTheClusterIsAboutTenTimesTheWork() {
    World small = cluster(90);
    World large = cluster(900);
    bytesToSurvey(small);

    assertThat(bytesToSurvey(large)).isLessThan(12 * bytesToSurvey(small));
  }

  /** A Deployment of three for each node, with its own rules and budget. */
  static World cluster(int nodes) {
    World world =
        World.ofZones(IntStream.range(0, nodes).mapToObj(i -> "z" + i % 3).toArray(String[]::new));
    for (int i = 0; i < nodes; i++) {
      String own = "{matchLabels: {app: 'w%d'}}".formatted(i);
      world.run("w" + i, RULES.formatted(own, "z" + i % 3), i, (i + 3) % nodes, (i + 6) % nodes);
      world.add(
          Snapshot.BUDGETS,
          """
          {metadata: {namespace: 'shop', name: 'w%d'}, spec: {selector: %s},
           status: {disruptionsAllowed: 1}}\
          """
              .formatted(i, own));
    }
    return world;
  }

  private static long bytesToSurvey(World world) {
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = thread.getCurrentThreadAllocatedBytes();
    Survey survey = world.survey();
    long after = thread.getCurrentThreadAllocatedBytes();
    assertThat(survey.cluster().containers().pinned().cardinality()).isZero();
    return after - before;
  }
}
