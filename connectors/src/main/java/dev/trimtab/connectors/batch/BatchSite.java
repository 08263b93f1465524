package dev.trimtab.connectors.batch;

import dev.trimtab.algorithms.dispatch.Loads;
import dev.trimtab.connectors.energy.GreenSite;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;

/**
 * A cluster that runs batch jobs, and all that is known of it from the settings.
 *
 * @param templates by name
 * @param weights of a node's loads
 * @param green empty unless the settings describe its energy
 */
public record BatchSite(
    String name,
    BatchQueue queue,
    InstantSource clock,
    Map<String, JobTemplate> templates,
    Loads weights,
    Optional<GreenSite> green) {}
