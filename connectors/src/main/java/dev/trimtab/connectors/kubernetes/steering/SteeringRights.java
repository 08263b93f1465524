package dev.trimtab.connectors.kubernetes.steering;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.connectors.calls.SideBySide;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.Right;
import dev.trimtab.connectors.kubernetes.pods.Surveyor;
import dev.trimtab.connectors.pods.Pod;
import dev.trimtab.connectors.pods.Survey;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** All that steering asks of a cluster. examples/kubernetes/placement grants exactly this. */
public final class SteeringRights {
  /** Tells an account that is meant to move pods from one that only sizes them. */
  static final Right TO_CORDON = new Right("patch", ApiResource.NODES);

  /** To plan and to cordon. */
  public static final List<Right> IN_THE_CLUSTER =
      Stream.concat(
              Surveyor.RIGHTS.stream(),
              Stream.of(new Right("list", ApiResource.REPLICA_SETS), TO_CORDON))
          .distinct()
          .toList();

  /** To nominate a new pod's node and then open its gate. */
  private static final List<Right> TO_NOMINATE =
      List.of(new Right("patch", ApiResource.PODS), new Right("patch", ApiResource.POD_STATUS));

  /** In each namespace whose pods may move. */
  public static final List<Right> TO_MOVE =
      List.of(
          new Right("create", ApiResource.PODS),
          new Right("patch", ApiResource.PODS),
          new Right("patch", ApiResource.POD_STATUS),
          new Right("delete", ApiResource.PODS),
          new Right("create", ApiResource.EVICTIONS),
          new Right("create", ApiResource.JOBS));

  /** In each namespace that manifests may name. */
  public static final List<Right> TO_DEPLOY =
      Stream.concat(
              Stream.of(
                      ApiResource.DEPLOYMENTS,
                      ApiResource.STATEFUL_SETS,
                      ApiResource.REPLICA_SETS,
                      ApiResource.PODS,
                      ApiResource.JOBS)
                  .flatMap(kind -> Stream.of(new Right("create", kind), new Right("delete", kind))),
              TO_NOMINATE.stream())
          .toList();

  private SteeringRights() {}

  static Optional<Right> firstLacking(KubernetesApi api, List<Right> rights, String namespace) {
    return rights.stream().filter(right -> !right.isGranted(api, namespace)).findFirst();
  }

  /** For each of these namespaces that lacks one of the rights, the first. */
  static Map<String, Right> lacking(
      KubernetesApi api, List<Right> rights, List<String> namespaces) {
    List<Right> local = rights.stream().filter(right -> !right.isGranted(api, "")).toList();
    List<Optional<Right>> found =
        SideBySide.map(namespaces, namespace -> firstLacking(api, local, namespace));
    Map<String, Right> lacking = new TreeMap<>();
    for (int i = 0; i < namespaces.size(); i++) {
      String namespace = namespaces.get(i);
      found.get(i).ifPresent(right -> lacking.put(namespace, right));
    }
    return lacking;
  }

  /** So that no plan holds a move that would stop half way for want of a right. */
  static Survey pinWhereLacking(KubernetesApi api, Survey survey) {
    List<String> namespaces =
        survey.pods().stream()
            .filter(pod -> pod.whyPinned().isEmpty())
            .map(pod -> pod.workload().namespace())
            .distinct()
            .toList();
    Map<String, Right> lacking = lacking(api, TO_MOVE, namespaces);
    List<Pod> pods = new ArrayList<>(survey.pods());
    BitSet pinned = new BitSet();
    for (int i = 0; i < pods.size(); i++) {
      Pod pod = pods.get(i);
      Right right = lacking.get(pod.workload().namespace());
      if (right != null && pod.whyPinned().isEmpty()) {
        String why = "Trimtab may not %s in its namespace.".formatted(right);
        pods.set(
            i,
            new Pod(
                pod.workload(), pod.name(), pod.uid(), pod.makesBeforeBreak(), Optional.of(why)));
        pinned.set(i);
      }
    }
    Cluster cluster = survey.cluster();
    return new Survey(
        cluster.with(cluster.containers().pinning(pinned)),
        survey.hosts(),
        pods,
        survey.preferences());
  }
}
