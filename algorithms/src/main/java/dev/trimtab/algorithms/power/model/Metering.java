package dev.trimtab.algorithms.power.model;

import dev.trimtab.algorithms.series.Series;
import java.util.Optional;

/**
 * What was recorded of one host.
 *
 * @param cores its VMs' load when the watts were read, where that was known
 * @param whyUnread why the last try gave no watts, if it gave none
 */
public record Metering(
    double limitWatts,
    Series watts,
    Series cores,
    Optional<PowerCurve> rated,
    Optional<String> whyUnread) {}
