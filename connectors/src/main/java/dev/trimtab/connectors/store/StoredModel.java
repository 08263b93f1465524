package dev.trimtab.connectors.store;

import java.time.Instant;
import java.util.Optional;

/**
 * A cluster's forecasting model, without its weights. Times are the cluster's.
 *
 * @param version 0 until it is first trained
 * @param backtest JSON
 * @param checkAt when its error is next looked at
 */
public record StoredModel(
    String cluster,
    String name,
    int version,
    Optional<String> backtest,
    Optional<Instant> trainedAt,
    Instant checkAt) {}
