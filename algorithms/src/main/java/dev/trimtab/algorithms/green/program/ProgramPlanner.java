package dev.trimtab.algorithms.green.program;

import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.EpochPlanner;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Timetable;
import dev.trimtab.algorithms.green.published.Cgdp;

/**
 * Refines CGDP's basic plan by a linear program, in place of its shifts one job at a time.
 *
 * @param steps the solver's budget; past it, the plan is CGDP's own
 */
public record ProgramPlanner(int steps) implements EpochPlanner {
  /** A program takes a few thousand steps, however many jobs it has. */
  public static final ProgramPlanner USUAL = new ProgramPlanner(100_000);

  @Override
  public Timetable plan(Epoch epoch, Outlook outlook) {
    return new EpochProgram(epoch, outlook, Cgdp.latestOnItsServers(epoch, outlook))
        .solve(steps)
        .orElseGet(() -> new Cgdp().plan(epoch, outlook));
  }
}
