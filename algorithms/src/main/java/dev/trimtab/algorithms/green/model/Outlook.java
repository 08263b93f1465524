package dev.trimtab.algorithms.green.model;

import static dev.trimtab.algorithms.plan.Settings.require;

import java.util.stream.Stream;

/**
 * What each slot is expected to bring, or did bring. A feed that is missing has zeros.
 *
 * @param smallJobs the mean processors that jobs yet to come would keep busy if they ran at once
 */
@SuppressWarnings("ArrayRecordComponent")
public record Outlook(
    Slots slots, double[] solarKw, double[] price, double[] carbon, double[] smallJobs) {

  public Outlook {
    require(
        Stream.of(solarKw, price, carbon, smallJobs).allMatch(one -> one.length == slots.count()),
        "outlook must have one value of each kind for each slot");
  }

  /** What a kWh from the grid counts for. */
  public double weight(Goal goal, int slot) {
    return switch (goal) {
      case GRID -> 1;
      case COST -> price[slot];
      case CARBON -> carbon[slot];
    };
  }
}
