package dev.trimtab.delegates.loop;

import java.time.Duration;

/** Refuses a senseless setting at start-up, by name. */
public final class Bounds {
  private Bounds() {}

  public static void positive(String setting, int value) {
    if (value < 1) {
      throw new IllegalArgumentException(setting + " must be at least 1, got " + value);
    }
  }

  /** A bare number binds as milliseconds, which is never what was meant. */
  public static void positive(String setting, Duration value) {
    if (value.toMillis() < 200) {
      throw new IllegalArgumentException(
          "%s must be a duration with its unit, such as 30m or 7d, got %d ms"
              .formatted(setting, value.toMillis()));
    }
  }
}
