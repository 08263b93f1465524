package dev.trimtab.algorithms.placement.model;

import java.util.List;

/**
 * Sets of replicas that every rule treats alike. Their demands may differ.
 *
 * @param app each service's application: a group of services that talk to each other
 * @param traffic what was measured between services; if empty, the applications stand in for it
 */
@SuppressWarnings("ArrayRecordComponent")
public record Services(List<String> names, int[] app, List<String> appNames, List<Flow> traffic) {
  /** Traffic between two services, in any unit. */
  public record Flow(int one, int other, double weight) {}

  public int count() {
    return app.length;
  }
}
