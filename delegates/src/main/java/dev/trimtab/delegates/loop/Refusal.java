package dev.trimtab.delegates.loop;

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
