package dev.trimtab.algorithms.green.model;

import static dev.trimtab.algorithms.plan.Settings.require;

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
    Battery battery) {

  public Site {
    require(
        slot.toSeconds() >= 1 && slot.toNanosPart() == 0,
        "slot must be a whole number of seconds, and at least 1");
    require(
        epoch.compareTo(slot) >= 0 && epoch.toSeconds() % slot.toSeconds() == 0,
        "epoch must be a whole number of slots, got %d s for slots of %d s"
            .formatted(epoch.toSeconds(), slot.toSeconds()));
    require(!startWithin.isNegative(), "start-within must not be negative");
    require(
        Double.isFinite(solarPeakKw) && solarPeakKw >= 0,
        "peak-kw must be 0 or more, got " + solarPeakKw);
  }
}
