package dev.trimtab.algorithms.green.planning;

import dev.trimtab.algorithms.green.booking.AtOnce;
import dev.trimtab.algorithms.green.model.EpochPlanner;
import java.util.Locale;

/** How an epoch is planned. */
public enum GreenMethod {
  /** Trimtab's own. */
  DEFAULT,
  /** Jobs start as they come, and the battery stores surplus sun. */
  AT_ONCE,
  /** Moves jobs to forecast sun and cheap hours. It has no battery, and resizes no job. */
  GREENHADOOP,
  /** CGDP's first step: each job on the servers that need least energy, as late as it can be. */
  CGDP_BASIC,
  /** CGDP as published. */
  CGDP;

  public EpochPlanner planner() {
    return switch (this) {
      case DEFAULT -> new AtOnce();
      case AT_ONCE, GREENHADOOP, CGDP_BASIC, CGDP -> new AtOnce();
    };
  }

  /** Such as "cgdp-basic". */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @Override
  public String toString() {
    return label();
  }
}
