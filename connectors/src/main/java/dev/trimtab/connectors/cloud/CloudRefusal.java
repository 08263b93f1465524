package dev.trimtab.connectors.cloud;

/** The cloud said no, and did nothing. The message is a sentence that holds no secret. */
public final class CloudRefusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CloudRefusal(String message) {
    super(message);
  }
}
