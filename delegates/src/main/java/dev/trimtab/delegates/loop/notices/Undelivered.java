package dev.trimtab.delegates.loop.notices;

import java.time.Duration;

/** A delivery that failed. It carries no cause, as a library's message may quote a secret. */
public final class Undelivered extends Exception {
  private static final long serialVersionUID = 1L;

  private final boolean lasting;
  private final Duration rest;

  private Undelivered(String problem, boolean lasting, Duration rest) {
    super(Message.oneLine(problem), null, false, false);
    this.lasting = lasting;
    this.rest = rest;
  }

  /** Another try would end the same way. */
  public static Undelivered forGood(String problem) {
    return new Undelivered(problem, true, Duration.ZERO);
  }

  public static Undelivered forNow(String problem) {
    return forNow(problem, Duration.ZERO);
  }

  /** The receiver wants to hear nothing at all for a time. */
  public static Undelivered forNow(String problem, Duration rest) {
    return new Undelivered(problem, false, rest);
  }

  public String problem() {
    return String.valueOf(getMessage());
  }

  boolean isLasting() {
    return lasting;
  }

  Duration rest() {
    return rest;
  }
}
