package dev.trimtab.delegates.engine.api;

/** The same shape as the engine's own errors. */
public record ApiError(String type, String message) {
  public ApiError(String message) {
    this("Refusal", message);
  }
}
