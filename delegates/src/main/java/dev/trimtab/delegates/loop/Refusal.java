package dev.trimtab.delegates.loop;

import java.util.Set;
import java.util.TreeSet;

/** A request that is turned down, with a message for the person who made it. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why, in the terms that HTTP has a status for. */
  public enum Ground {
    INVALID(400),
    FORBIDDEN(403),
    UNKNOWN(404),
    CONFLICT(409);

    private final int status;

    Ground(int status) {
      this.status = status;
    }

    public int status() {
      return status;
    }
  }

  private final Ground ground;

  private Refusal(Ground ground, String message) {
    super(message, null, false, false);
    this.ground = ground;
  }

  public static Refusal invalid(String message) {
    return new Refusal(Ground.INVALID, message);
  }

  /** Of a cluster that runs no such load, or does not exist. The others do run it. */
  public static Refusal runsNo(String cluster, String load, Set<String> others) {
    String remedy =
        others.isEmpty()
            ? "Add one under trimtab.clusters"
            : "Use one that does: " + String.join(", ", new TreeSet<>(others));
    return invalid(
        "The settings have no cluster '%s' that runs %s. %s.".formatted(cluster, load, remedy));
  }

  public static Refusal forbidden(String message) {
    return new Refusal(Ground.FORBIDDEN, message);
  }

  public static Refusal unknown(String message) {
    return new Refusal(Ground.UNKNOWN, message);
  }

  public static Refusal conflict(String message) {
    return new Refusal(Ground.CONFLICT, message);
  }

  public Ground ground() {
    return ground;
  }
}
