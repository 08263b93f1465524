package dev.trimtab.algorithms.jobs;

import java.util.Optional;
import java.util.OptionalLong;

/**
 * What is known of a job when it arrives.
 *
 * @param askedSeconds its time limit, on {@code processors}
 * @param type its template or program; empty if unknown, as is {@code user}
 * @param size how much work it has, in its type's own unit, such as tiles
 * @param urgency 0 for an ordinary job; a higher one goes first
 * @param deadline when it must have ended
 * @param scaling set if it can run on another number of processors
 */
public record Job(
    String id,
    long submit,
    int processors,
    long askedSeconds,
    String user,
    String type,
    double size,
    double urgency,
    OptionalLong deadline,
    Optional<Scaling> scaling) {

  /** An ordinary job of size 1 that cannot scale, as in a log. */
  public static Job plain(
      String id, long submit, int processors, long askedSeconds, String user, String type) {
    return new Job(
        id,
        submit,
        processors,
        askedSeconds,
        user,
        type,
        1,
        0,
        OptionalLong.empty(),
        Optional.empty());
  }

  /**
   * How long a run of so many seconds on its own processors takes on another number of them. One
   * that cannot scale takes as long: that number is its part on one node, or was rounded up.
   */
  public long secondsOn(int other, long seconds) {
    return other == processors || scaling.isEmpty()
        ? seconds
        : (long) Math.ceil(seconds * scaling.orElseThrow().stretch(processors, other));
  }
}
