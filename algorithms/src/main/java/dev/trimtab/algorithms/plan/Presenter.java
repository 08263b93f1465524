package dev.trimtab.algorithms.plan;

import java.util.Set;

/**
 * Works out what a plan shows as a whole. Limits, namespace owners and standing approvals may each
 * cut a proposal, so it is asked once for every plan that is stored.
 */
@FunctionalInterface
public interface Presenter {
  Presenter NONE = targets -> Overview.NONE;

  /**
   * The figures must be those of the actions on these targets alone. All else may cover the whole
   * proposal: the loop leaves out what belongs to other plans.
   */
  Overview of(Set<String> targets);
}
