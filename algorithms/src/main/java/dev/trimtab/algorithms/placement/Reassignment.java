package dev.trimtab.algorithms.placement;

import dev.trimtab.algorithms.placement.check.Costs;
import java.util.List;

/**
 * A plan that moves running containers.
 *
 * @param moves in the order of their waves
 * @param staying those that a drain leaves on its hosts
 * @param host of every container once all moves are made
 */
@SuppressWarnings("ArrayRecordComponent")
public record Reassignment(
    List<PlannedMove> moves, List<Refusal> staying, int[] host, Costs before, Costs after) {

  public int waves() {
    return moves.isEmpty() ? 0 : moves.get(moves.size() - 1).move().wave();
  }
}
