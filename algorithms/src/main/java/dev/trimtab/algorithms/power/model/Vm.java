package dev.trimtab.algorithms.power.model;

import java.util.List;
import java.util.Optional;

/**
 * A VM on a host.
 *
 * @param name unique, and the same in every survey: a plan's target
 * @param running false for one that takes room but draws no power
 * @param whyFixed a sentence, if it opted out or cannot migrate live
 * @param departures those of the last days, the newest first
 */
public record Vm(
    String id,
    String name,
    String host,
    Size size,
    Needs needs,
    boolean running,
    Optional<String> whyFixed,
    List<Departure> departures) {
  public Vm {
    departures = List.copyOf(departures);
  }
}
