package dev.trimtab.connectors.batch;

/** The batch system said no, and did nothing. The message has its words, and no secret. */
public final class BatchRefusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BatchRefusal(String message) {
    super(message);
  }
}
