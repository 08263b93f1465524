package dev.trimtab.delegates.kinds.green;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.connectors.store.EpochTerm;

/** A target's state: whether an epoch has this permit for it. */
record Leave(EpochTerm term, Permit permit, boolean given) {
  static Change<Leave> granting(String target, EpochTerm term, Permit permit) {
    return new Change<>(target, new Leave(term, permit, false), new Leave(term, permit, true));
  }
}
