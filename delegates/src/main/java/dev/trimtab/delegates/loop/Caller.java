package dev.trimtab.delegates.loop;

import dev.trimtab.algorithms.projects.Viewer;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.StandingApproval;
import java.util.Set;

/** A user who is logged in, or Trimtab acting by itself. */
public record Caller(String name, Set<String> groups) {
  public static final String ADMINS = "camunda-admin";
  public static final String OPERATORS = "operators";

  /** Schedules, and reverts that Trimtab proposes, ask under this name. */
  public static final Caller SCHEDULER = new Caller("scheduler", Set.of(OPERATORS));

  public Caller {
    groups = Set.copyOf(groups);
  }

  /** Operators and admins see everything, and may cancel and pause. */
  public boolean oversees() {
    return groups.contains(OPERATORS) || groups.contains(ADMINS);
  }

  public Viewer viewer() {
    return new Viewer(name, groups, oversees());
  }

  public boolean isAskedAbout(Plan plan) {
    return plan.approverGroup().filter(groups::contains).isPresent();
  }

  public boolean maySee(Plan plan) {
    return oversees() || name.equals(plan.origin().requester()) || isAskedAbout(plan);
  }

  public boolean maySee(StandingApproval standing) {
    return oversees()
        || name.equals(standing.requester())
        || standing.approverGroup().filter(groups::contains).isPresent();
  }

  public boolean maySee(Run run) {
    return oversees() || name.equals(run.requester());
  }
}
