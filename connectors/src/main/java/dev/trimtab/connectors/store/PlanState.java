package dev.trimtab.connectors.store;

import java.util.Locale;

/** Where a plan stands. */
public enum PlanState {
  PROPOSED,
  REJECTED,
  EXPIRED,
  SUPERSEDED,
  APPROVED,
  APPLYING,
  VERIFIED,
  ROLLED_BACK,
  PARTLY_APPLIED;

  public boolean isOpen() {
    return this == PROPOSED || this == APPROVED || this == APPLYING;
  }

  /** The public name, such as {@code rolled-back}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
