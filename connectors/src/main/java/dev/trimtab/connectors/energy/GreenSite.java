package dev.trimtab.connectors.energy;

import dev.trimtab.algorithms.green.model.Site;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A site file, opened.
 *
 * @param battery empty if there is none, or nowhere to send it orders
 * @param holdsData the nodes that never sleep
 * @param currency the unit of its prices
 */
public record GreenSite(
    Site site,
    EnergyFeed feed,
    Optional<BatteryControl> battery,
    Predicate<String> holdsData,
    String currency) {}
