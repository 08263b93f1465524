package dev.trimtab.algorithms.green.replay;

import dev.trimtab.algorithms.green.model.Balance;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.jobs.Ran;
import java.util.List;

/**
 * What a replay came to.
 *
 * @param runs in the log's order
 * @param recorded what each slot brought, until the feeds and the last job have ended
 * @param late those that started too late, or ended past their deadline
 * @param staleSlots in how many slots jobs just ran, because a feed was stale or missing
 */
public record Replayed(
    List<Ran> runs, Outlook recorded, Balance balance, List<Ran> late, int staleSlots) {
  public Slots slots() {
    return recorded.slots();
  }
}
