package dev.trimtab.connectors.probes;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * The outcome of one probe.
 *
 * @param newestData on the cluster's clock
 * @param checkedAt wall time
 */
public record ConnectorHealth(
    Optional<String> cluster,
    String connector,
    boolean healthy,
    String detail,
    Optional<Instant> newestData,
    Optional<Long> dataAgeSeconds,
    Instant checkedAt) {
  static ConnectorHealth of(Probe probe, Reading reading, Instant checkedAt) {
    return new ConnectorHealth(
        probe.cluster(),
        probe.connector(),
        reading.healthy(),
        reading.detail(),
        reading.newestData(),
        reading.dataAge().map(Duration::toSeconds),
        checkedAt);
  }
}
