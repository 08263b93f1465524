package dev.trimtab.connectors.kubernetes.shares;

import static dev.trimtab.connectors.kubernetes.ApiResource.LIMIT_RANGES;
import static dev.trimtab.connectors.kubernetes.ApiResource.NAMESPACES;
import static dev.trimtab.connectors.kubernetes.ApiResource.NODES;
import static dev.trimtab.connectors.kubernetes.ApiResource.QUOTAS;
import static java.util.stream.Collectors.joining;

import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.Right;
import dev.trimtab.connectors.probes.Reading;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.Stream;

/** Says whether Trimtab has the rights to grant and withdraw shares. */
public final class SharesProbe {
  private static final List<Right> ON_ANY =
      List.of(
          new Right("list", NODES),
          new Right("get", NAMESPACES),
          new Right("list", NAMESPACES),
          new Right("create", NAMESPACES),
          new Right("create", LIMIT_RANGES),
          new Right("list", QUOTAS),
          new Right("create", QUOTAS));
  private static final List<Right> ON_ITS_OWN =
      List.of(new Right("get", QUOTAS), new Right("patch", QUOTAS));

  /** Each right costs a request, and Cockpit asks every few seconds. */
  private static final Duration KEPT_FOR = Duration.ofMinutes(1);

  private final KubernetesApi api;
  private final InstantSource wall;
  private Reading last = Reading.down("");
  private Instant keptUntil = Instant.MIN;

  public SharesProbe(KubernetesApi api, InstantSource wall) {
    this.api = api;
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
    String lacking =
        Stream.concat(
                ON_ANY.stream().filter(right -> !right.isGranted(api, "")),
                ON_ITS_OWN.stream().filter(right -> !right.isGranted(api, "", ShareObjects.NAME)))
            .map(Right::toString)
            .collect(joining(", "));
    return lacking.isEmpty()
        ? Reading.up("May make namespaces and set their quotas.")
        : Reading.down(
            "To grant shares, Trimtab lacks: %s. examples/kubernetes/shares has the role."
                .formatted(lacking));
  }
}
