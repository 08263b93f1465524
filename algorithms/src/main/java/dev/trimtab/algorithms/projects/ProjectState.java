package dev.trimtab.algorithms.projects;

import java.util.Locale;

/** Where a project stands. */
public enum ProjectState {
  DRAFT,
  WITH_MENTOR,
  IN_REVIEW,
  RETURNED,
  REJECTED,
  /** The reviews have passed, and the plan that grants its share is not yet carried out. */
  APPROVED,
  ACTIVE,
  AWAITING_RESULTS,
  FINISHED,
  CANCELLED;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
