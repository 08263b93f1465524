package dev.trimtab.cli;

import dev.trimtab.algorithms.green.planning.EpochPlan;
import java.util.List;

/**
 * One epoch's plan, or what a replay did, which is told in the same terms.
 *
 * @param notes sentences on what was planned, and from what
 */
record GreenResult(EpochPlan plan, boolean replayed, List<String> notes) {}
