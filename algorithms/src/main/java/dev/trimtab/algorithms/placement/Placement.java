package dev.trimtab.algorithms.placement;

import java.util.List;

/**
 * Where new containers go.
 *
 * @param host of every container, running or new; nowhere for the unplaced
 */
@SuppressWarnings("ArrayRecordComponent")
public record Placement(int[] host, List<Refusal> unplaced) {}
