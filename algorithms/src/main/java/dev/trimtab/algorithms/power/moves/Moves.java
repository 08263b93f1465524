package dev.trimtab.algorithms.power.moves;

import dev.trimtab.algorithms.plan.Skip;
import java.util.List;

/**
 * Migrations, the most urgent first, and what was left alone. None counts on room that another
 * frees, so any part of them may run, in any order.
 */
public record Moves(List<Move> moves, List<Skip> skipped) {
  public static final Moves NONE = new Moves(List.of(), List.of());

  public Moves {
    moves = List.copyOf(moves);
    skipped = List.copyOf(skipped);
  }
}
