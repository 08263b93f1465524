package dev.trimtab.connectors.energy;

import dev.trimtab.algorithms.green.model.Site;
import java.util.Optional;

/**
 * A site file, opened.
 *
 * @param battery empty if there is none, or nowhere to send it orders
 * @param currency the unit of its prices
 */
public record GreenSite(
    Site site,
    EnergyFeed feed,
    Optional<BatteryControl> battery,
    DataNodes dataNodes,
    String currency) {}
