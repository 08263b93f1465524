package dev.trimtab.algorithms.power.trace;

import dev.trimtab.algorithms.power.model.PowerCurve;

/** What a host is said to draw, and what it may. */
public record Rating(PowerCurve curve, double limitWatts) {}
