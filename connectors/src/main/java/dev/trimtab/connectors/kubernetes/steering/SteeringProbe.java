package dev.trimtab.connectors.kubernetes.steering;

import static java.util.stream.Collectors.joining;

import dev.trimtab.connectors.calls.SideBySide;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.KubernetesSettings;
import dev.trimtab.connectors.kubernetes.Query;
import dev.trimtab.connectors.kubernetes.Right;
import dev.trimtab.connectors.probes.Reading;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Says where Trimtab may move and deploy pods. An account that is meant for neither is no fault.
 */
public final class SteeringProbe {
  private static final String ROLES = " examples/kubernetes/placement has the roles.";

  /** Each right costs a request in each namespace, and Cockpit asks every few seconds. */
  private static final Duration KEPT_FOR = Duration.ofMinutes(1);

  private final KubernetesApi api;
  private final List<String> deployNamespaces;
  private final InstantSource wall;
  private Reading last = Reading.down("");
  private Instant keptUntil = Instant.MIN;

  /**
   * @param deployNamespaces names or patterns
   */
  public SteeringProbe(KubernetesApi api, List<String> deployNamespaces, InstantSource wall) {
    this.api = api;
    this.deployNamespaces = List.copyOf(deployNamespaces);
    this.wall = wall;
  }

  public synchronized Reading look() {
    if (!wall.instant().isBefore(keptUntil)) {
      last = read();
      keptUntil = wall.instant().plus(KEPT_FOR);
    }
    return last;
  }

  private Reading read() {
    if (deployNamespaces.isEmpty() && !SteeringRights.TO_CORDON.isGranted(api, "")) {
      return Reading.up("Not set up to move or deploy pods." + ROLES);
    }
    String inCluster =
        SideBySide.map(
                SteeringRights.IN_THE_CLUSTER,
                right -> SteeringRights.firstLacking(api, List.of(right), ""))
            .stream()
            .flatMap(Optional::stream)
            .map(Right::toString)
            .collect(joining(", "));
    return inCluster.isEmpty()
        ? byNamespace(api.list(ApiResource.NAMESPACES, Query.ALL, Fields::name))
        : Reading.down("To place pods, Trimtab lacks: " + inCluster + "." + ROLES);
  }

  private Reading byNamespace(List<String> all) {
    KubernetesSettings settings = api.settings();
    List<String> covered =
        all.stream()
            .filter(name -> settings.covers(name) && !settings.sparesAsSystem(name))
            .toList();
    KubernetesSettings deploying = new KubernetesSettings(null, null, deployNamespaces, null);
    List<String> open =
        all.stream().filter(name -> !deployNamespaces.isEmpty() && deploying.covers(name)).toList();
    Map<String, Right> toDeploy = SteeringRights.lacking(api, SteeringRights.TO_DEPLOY, open);
    Map<String, Right> toMove = SteeringRights.lacking(api, SteeringRights.TO_MOVE, covered);
    if (!toDeploy.isEmpty()) {
      return Reading.down("To deploy, Trimtab lacks: " + inWords(toDeploy) + ROLES);
    } else if (toMove.size() == covered.size() && open.isEmpty()) {
      return Reading.down("To move any pod, Trimtab lacks: " + inWords(toMove) + ROLES);
    }
    return Reading.up(
        "May move pods in %d of %d namespaces, and deploy in %d.%s"
            .formatted(
                covered.size() - toMove.size(),
                covered.size(),
                open.size(),
                toMove.isEmpty() ? "" : " Pods stay for want of: " + inWords(toMove)));
  }

  private static String inWords(Map<String, Right> lacking) {
    int shown = 3;
    return Stream.concat(
            lacking.entrySet().stream()
                .limit(shown)
                .map(one -> one.getValue() + " in " + one.getKey()),
            Stream.of("and more").filter(rest -> lacking.size() > shown))
        .collect(joining(", ", "", "."));
  }
}
