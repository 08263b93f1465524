package dev.trimtab.delegates.loop;

/** What a run asks for cannot be done in the cluster as it is. The run fails with these words. */
public final class Infeasible extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Infeasible(String message) {
    super(message, null, false, false);
  }
}
