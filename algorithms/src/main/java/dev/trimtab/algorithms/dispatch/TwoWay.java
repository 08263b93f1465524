package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.jobs.Priors;

/** Two-way matching as published. A type without a prior is taken at the time that it asks for. */
final class TwoWay extends InOrder {
  private final Priors priors;

  TwoWay(Priors priors) {
    super(BY_MATCHING, job -> priors.seconds(job).orElse((double) job.askedSeconds()));
    this.priors = priors;
  }

  @Override
  public void ended(Running running, long now) {
    priors.learn(running.finishedAt(now));
  }
}
