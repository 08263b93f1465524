package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.jobs.RunTimes;

/** The default method. Each round is a {@link Pass} over what it keeps. */
final class ShortFirst implements Policy {
  private final RunTimes runTimes;
  private final Backlog backlog;
  private final Patience patience;

  ShortFirst(RunTimes runTimes, Patience patience) {
    this.runTimes = runTimes;
    this.backlog = new Backlog(runTimes);
    this.patience = patience;
  }

  @Override
  public void add(Waiting waiting) {
    backlog.add(waiting);
  }

  @Override
  public void found(Running running) {
    backlog.cohortOf(running.job(), running.need()).countRunning(1);
  }

  @Override
  public void ended(Running running, long now) {
    backlog.ended(running);
    runTimes.learn(running.finishedAt(now));
  }

  @Override
  public long dispatch(Floor floor) {
    return new Pass(backlog, patience, floor).run();
  }
}
