package dev.trimtab.algorithms.plan;

import java.util.Optional;

/**
 * One thing that an action puts at stake.
 *
 * @param what the same words for the same thing in every action, such as "Replicas changed"
 * @param of what it is counted for, if several actions may share that, as containers share a pod
 */
public record Risk(String what, double amount, Measure measure, Level level, Optional<String> of) {
  public static final String RESTARTS = "Replicas restarted";
  public static final Risk IRREVERSIBLE =
      new Risk("Changes that cannot be undone", 1, Measure.COUNT, Level.HIGH);

  public Risk(String what, double amount, Measure measure, Level level) {
    this(what, amount, measure, level, Optional.empty());
  }

  /** A count that all of a service's actions share. */
  public static Risk ofService(String service, String what, double count, Level level) {
    return new Risk(what, count, Measure.COUNT, level, Optional.of(service));
  }

  /** How an amount reads, and how those of several actions combine. */
  public enum Measure {
    /** 1 is all; the highest stands for several. */
    SHARE,
    /** These add up, but those of the same thing count once. */
    COUNT
  }

  /** How much attention it deserves. */
  public enum Level {
    LOW,
    MEDIUM,
    HIGH
  }
}
