package dev.trimtab.algorithms.plan;

/**
 * One thing that an action puts at stake.
 *
 * @param what the same words for the same thing in every action, such as "Replicas changed"
 */
public record Risk(String what, double amount, Measure measure, Level level) {
  /** How an amount reads, and how those of several actions combine. */
  public enum Measure {
    /** 1 is all; the highest stands for several. */
    SHARE,
    /** These add up. */
    COUNT
  }

  /** How much attention it deserves. */
  public enum Level {
    LOW,
    MEDIUM,
    HIGH
  }
}
