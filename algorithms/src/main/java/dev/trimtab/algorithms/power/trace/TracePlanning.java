package dev.trimtab.algorithms.power.trace;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.algorithms.power.assess.Assessor;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Observed;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.algorithms.power.planning.MigrationPlanner;
import dev.trimtab.algorithms.replay.Replay;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.DoubleConsumer;

/** The server's planner on a trace: once at its end, or after every sample. */
public record TracePlanning(Planner<Fleet, Berth> planner, Model model, LimitPolicy limits) {
  /** A plan, with what it was made from. */
  public record Planned(Instant asOf, Duration period, Fleet fleet, Proposal<Berth> proposal) {
    /** They are in force from the sample that is to come. */
    public List<Migration> migrations() {
      return Migration.in(proposal, asOf.plus(period));
    }
  }

  /** The same trace with the planner's migrations, and without any. */
  public record Replayed(Course migrating, Course never) {}

  /** Published methods keep their own pace, and two of them read no forecast. */
  public static TracePlanning forReplay(VmMethod method, Model model, LimitPolicy limits) {
    var planner = new MigrationPlanner(method.relief());
    return switch (method) {
      case DEFAULT -> new TracePlanning(planner, model, limits);
      case ECPRF -> new TracePlanning(planner, model, LimitPolicy.NONE);
      case NOVA, REACTIVE -> new TracePlanning(planner, Model.LAST, LimitPolicy.NONE);
    };
  }

  public Planned plan(CloudTrace trace) {
    Ticks ticks = Ticks.toLast(trace.cores().values(), Assessor.HISTORY);
    Instant last = Instant.ofEpochSecond(ticks.last());
    Observed observed =
        new CloudWorld(trace, ticks, Readings.estimating(trace, ticks))
            .observe(last.plusSeconds(1));
    Fleet fleet = Assessor.assess(observed, Assessor.train(observed, model));
    return new Planned(
        last,
        Duration.ofSeconds(ticks.period),
        fleet,
        planner.plan(fleet, new Limits(limits, last, List.of()), Budget.DEFAULT));
  }

  /** {@code progress} is told the share done, from 0 to 1. */
  public Replayed replay(CloudTrace trace, DoubleConsumer progress) {
    Ticks ticks = Ticks.fromFirst(trace.cores().values());
    Readings readings = Readings.idling(trace, ticks);
    var world = new CloudWorld(trace, ticks, readings);
    var training = new Training(model);
    new Replay(Duration.ofSeconds(ticks.period), limits, Budget.DEFAULT)
        .run(
            (observed, bounds, budget) ->
                planner.plan(Assessor.assess(observed, training.asOf(observed)), bounds, budget),
            world,
            progress);
    return new Replayed(world.finish(), new CloudWorld(trace, ticks, readings).finish());
  }
}
