package dev.trimtab.algorithms.power.model;

import dev.trimtab.algorithms.series.Series;
import java.time.Instant;
import java.util.Map;

/**
 * A cloud as it was read, before anything is learned or forecast.
 *
 * @param metering by host, for each of them
 * @param vmCores by VM id, the cores in use; a VM that was not measured has no entry
 */
public record Observed(
    Instant now,
    Inventory inventory,
    Map<String, Metering> metering,
    Map<String, Series> vmCores) {}
