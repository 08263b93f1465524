package dev.trimtab.algorithms.green.planning;

import dev.trimtab.algorithms.green.booking.AtOnce;
import dev.trimtab.algorithms.green.model.EpochPlanner;
import dev.trimtab.algorithms.green.program.ProgramPlanner;
import dev.trimtab.algorithms.green.published.Cgdp;
import dev.trimtab.algorithms.green.published.CgdpBasic;
import dev.trimtab.algorithms.green.published.GreenHadoop;
import java.util.Locale;

/** How an epoch is planned. */
public enum GreenMethod {
  /** Trimtab's own. */
  DEFAULT,
  /** Jobs start as they come, and the battery stores surplus sun. */
  AT_ONCE,
  /** Moves jobs to forecast sun and cheap hours. It counts on no battery, and resizes no job. */
  GREENHADOOP,
  /** CGDP's first step: each job on the servers that need least energy, as late as it can be. */
  CGDP_BASIC,
  /** CGDP as published. */
  CGDP;

  public EpochPlanner planner() {
    return switch (this) {
      case DEFAULT -> ProgramPlanner.USUAL;
      case AT_ONCE -> new AtOnce();
      case GREENHADOOP -> new GreenHadoop();
      case CGDP_BASIC -> new CgdpBasic();
      case CGDP -> new Cgdp();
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
