package dev.trimtab.algorithms.placement;

import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Move;
import java.util.List;

/**
 * A move in its plan.
 *
 * @param after the moves, by their index in the plan, without which this one could break a rule
 * @param gain how far it lowers each cost once the moves before it are made; negative for a rise
 */
public record PlannedMove(Move move, List<Integer> after, Costs gain) {}
