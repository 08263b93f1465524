package dev.trimtab.algorithms.green.model;

import java.util.Locale;

/** What a plan spends least of. */
public enum Goal {
  GRID,
  COST,
  CARBON;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
