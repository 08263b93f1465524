package dev.trimtab.algorithms.rightsizing;

/** What one replica of a container requests. Zero means that no request is set. */
public record Resources(long millicores, long memoryBytes) {
  public Resources {
    if (millicores < 0 || memoryBytes < 0) {
      throw new IllegalArgumentException(
          "A request must not be negative, got " + millicores + "m and " + memoryBytes + " bytes");
    }
  }
}
