package dev.trimtab.algorithms.green.published;

import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.EpochPlanner;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Timetable;

/**
 * Moves jobs to the forecast sun, and the rest to the slots that count least for the goal. It uses
 * CGDP's forecasts and search, but resizes no job and plans as if there were no battery.
 */
public final class GreenHadoop implements EpochPlanner {
  @Override
  public Timetable plan(Epoch epoch, Outlook outlook) {
    Draft draft = new Draft(epoch, outlook, Window::asked);
    Shifts.advanceAndDelay(draft);
    return draft.timetable();
  }
}
