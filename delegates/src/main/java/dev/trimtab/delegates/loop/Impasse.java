package dev.trimtab.delegates.loop;

/**
 * A step cannot go on until an operator acts. The message says why and what to do, and no secret.
 */
public final class Impasse extends IllegalStateException {
  private static final long serialVersionUID = 1;

  public Impasse(String causeAndRemedy) {
    super(causeAndRemedy);
  }
}
