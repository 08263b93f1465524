package dev.trimtab.connectors.kubernetes;

import dev.trimtab.connectors.calls.SideBySide;
import dev.trimtab.connectors.probes.Reading;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** Asks the API server whether it answers, and which of some rights Trimtab's login lacks. */
public final class AccessProbe {
  /** Each right costs a request, and Cockpit asks every few seconds. */
  private static final Duration TRUSTED_FOR = Duration.ofMinutes(1);

  private final KubernetesApi api;
  private final List<Right> needed;
  private final String purpose;
  private final InstantSource wall;
  private Instant trustedUntil = Instant.MIN;

  /**
   * @param purpose such as "the way in-place"
   */
  public AccessProbe(KubernetesApi api, List<Right> needed, String purpose, InstantSource wall) {
    this.api = api;
    this.needed = List.copyOf(needed);
    this.purpose = purpose;
    this.wall = wall;
  }

  public synchronized Reading look() {
    String server = "Kubernetes " + api.version() + " at " + api.server();
    if (!wall.instant().isBefore(trustedUntil)) {
      List<String> lacking =
          SideBySide.map(needed, this::lack).stream().flatMap(Optional::stream).toList();
      if (!lacking.isEmpty()) {
        return Reading.down(
            "%s answers, but for %s Trimtab lacks: %s. examples/kubernetes has the roles."
                .formatted(server, purpose, String.join(", ", lacking)));
      }
      trustedUntil = wall.instant().plus(TRUSTED_FOR);
    }
    return Reading.up("%s, with every right for %s.".formatted(server, purpose));
  }

  /** Where the settings name each namespace, a Role in each is enough. */
  private Optional<String> lack(Right right) {
    if (right.isGranted(api, "")) {
      return Optional.empty();
    }
    Optional<List<String>> named = api.settings().namedNamespaces();
    if (named.isEmpty() || right.resource().equals(ApiResource.NODES)) {
      return Optional.of(right.toString());
    }
    return named.get().stream()
        .filter(namespace -> !right.isGranted(api, namespace))
        .findFirst()
        .map(namespace -> right + " in " + namespace);
  }
}
