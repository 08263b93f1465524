package dev.trimtab.algorithms.green.published;

import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.EpochPlanner;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Timetable;

/** CGDP's basic plan: each job on the servers that need least energy, as late as it can be. */
public final class CgdpBasic implements EpochPlanner {
  @Override
  public Timetable plan(Epoch epoch, Outlook outlook) {
    return Draft.onLeastEnergy(epoch, outlook).timetable();
  }
}
