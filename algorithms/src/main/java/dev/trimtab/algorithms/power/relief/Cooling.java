package dev.trimtab.algorithms.power.relief;

import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Moves;
import dev.trimtab.algorithms.power.moves.Relief;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * Lowers the watts that hosts are expected to draw over their limits, one move at a time, hot hosts
 * first. A move has a price, so a calm cloud is left alone.
 */
public final class Cooling implements Relief {
  @Override
  public Moves moves(Fleet fleet, Leeway leeway) {
    Draft draft = new Draft(fleet, leeway);
    shed(draft, Prospect::isHot);
    Clearing clearing = new Clearing(draft);
    for (Prospect hot : mostUrgent(draft, Prospect::isHot)) {
      if (draft.movesLeft() > 0) {
        clearing.makeRoomFor(hot);
      }
    }
    shed(draft, Shedding::isWorthALook);
    return new Moves(draft.moves(), List.of());
  }

  private static void shed(Draft draft, Predicate<Prospect> needsIt) {
    for (Prospect host : mostUrgent(draft, needsIt)) {
      if (draft.movesLeft() > 0) {
        new Shedding(draft, host).moveWhile(needsIt);
      }
    }
  }

  private static List<Prospect> mostUrgent(Draft draft, Predicate<Prospect> needsIt) {
    return draft.hosts().stream()
        .filter(needsIt)
        .sorted(Comparator.comparingDouble(Prospect::risk).reversed())
        .toList();
  }
}
