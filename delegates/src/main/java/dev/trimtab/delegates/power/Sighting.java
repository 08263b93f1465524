package dev.trimtab.delegates.power;

import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.connectors.power.PowerReading;
import java.util.Map;
import java.util.Optional;

/**
 * A cluster as it is now, and how that is known.
 *
 * @param readings by host, for those that answered just now
 * @param whyEstimated a sentence, if no VM's load could be measured
 */
public record Sighting(
    Fleet fleet, Map<String, PowerReading.Known> readings, Optional<String> whyEstimated) {}
