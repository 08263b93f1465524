package dev.trimtab.algorithms.replay;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Hold;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleConsumer;

/**
 * A planner on a schedule, with each of its plans approved at once.
 *
 * @param cadence plans are made at its multiples, such as on the hour, if anything new was recorded
 */
public record Replay(Duration cadence, LimitPolicy limits, Budget budget) {
  public Replay {
    if (cadence.toSeconds() < 1) {
      throw new IllegalArgumentException("A cadence must be at least a second, got " + cadence);
    }
  }

  /** Plans to the end of the trace. {@code progress} is told the share done, from 0 to 1. */
  public <S, A> void run(Planner<S, A> planner, World<S, A> world, DoubleConsumer progress) {
    long step = cadence.toSeconds();
    long[] rounds =
        world
            .events()
            .map(time -> (Math.floorDiv(time, step) + 1) * step)
            .distinct()
            .sorted()
            .toArray();
    Map<String, Hold> coolDowns = new HashMap<>();
    for (int round = 0; round < rounds.length; round++) {
      progress.accept((double) round / rounds.length);
      Instant now = Instant.ofEpochSecond(rounds[round]);
      Proposal<A> proposal =
          planner.plan(world.observe(now), new Limits(limits, now, coolDowns.values()), budget);
      world.apply(now, proposal);
      for (Action<A> action : proposal.actions()) {
        coolDowns.put(action.target(), Hold.coolDown(action.target(), now, limits));
      }
    }
    progress.accept(1);
  }
}
