package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Priors;
import dev.trimtab.algorithms.jobs.Ran;
import dev.trimtab.algorithms.jobs.RunTimes;
import dev.trimtab.algorithms.jobs.Scheduler;
import dev.trimtab.algorithms.jobs.Simulator;
import dev.trimtab.algorithms.jobs.Started;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;

/** A method on a log. The machine is one node without memory, and nothing is known at the start. */
public final class DispatchReplay implements Scheduler {
  private final Policy policy;
  private final Bay pool;
  private final Floor floor;
  private final List<Job> starting = new ArrayList<>();
  private int turn;

  public DispatchReplay(int processors, DispatchMethod method) {
    policy = method.policy(new RunTimes(new Priors(Map.of())), new Patience(0, 0));
    pool = new Bay(new Node("pool", processors, processors, 0, 0, new Loads(0, 0, 0, 0)));
    floor =
        new Floor(
            List.of(pool),
            Loads.EQUAL_WEIGHTS,
            (running, bay, cause) -> starting.add(running.job()));
  }

  /** Returns each job's run, in the log's order. No job may be wider than the machine. */
  public static List<Ran> run(
      List<Finished> log, int processors, DispatchMethod method, DoubleConsumer progress) {
    return Simulator.run(log, processors, new DispatchReplay(processors, method), progress);
  }

  @Override
  public void arrived(Job job) {
    policy.add(new Waiting(job, new Need(job.processors(), 0), turn++));
  }

  @Override
  public void ended(Started started, long now) {
    policy.ended(pool.end(started), now);
  }

  @Override
  public long decide(long now, Machine machine) {
    floor.beginRound(now);
    long wake = policy.dispatch(floor);
    for (int i = 0; i < starting.size(); i++) {
      machine.start(starting.get(i), starting.get(i).processors());
    }
    starting.clear();
    return wake;
  }
}
