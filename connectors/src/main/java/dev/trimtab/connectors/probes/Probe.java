package dev.trimtab.connectors.probes;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;

/**
 * A way to try one connector.
 *
 * @param cluster empty for a connector that serves no one cluster
 * @param connector its name, which is unique within the cluster
 * @param look changes nothing and sends no message. Operators see what it returns and the message
 *     of what it throws, so neither may hold a secret.
 * @param extraTime beyond the usual time-out, for a look that is slow by nature
 */
public record Probe(
    Optional<String> cluster, String connector, Callable<Reading> look, Duration extraTime) {
  public Probe(Optional<String> cluster, String connector, Callable<Reading> look) {
    this(cluster, connector, look, Duration.ZERO);
  }
}
