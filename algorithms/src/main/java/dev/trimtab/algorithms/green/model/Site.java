package dev.trimtab.algorithms.green.model;

import java.time.Duration;

/**
 * What a site file says, apart from its feeds.
 *
 * @param epoch how long a plan is in force; a whole number of slots
 * @param startWithin the longest that a job waits, unless it says otherwise
 * @param solarPeakKw 0 for a site with no panels
 */
public record Site(
    Servers servers,
    Duration slot,
    Duration epoch,
    Duration startWithin,
    double solarPeakKw,
    Battery battery) {}
