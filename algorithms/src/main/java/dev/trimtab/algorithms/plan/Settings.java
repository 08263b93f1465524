package dev.trimtab.algorithms.plan;

/** Checks settings as a policy is made. */
public final class Settings {
  private Settings() {}

  /** The message starts with the setting's name, as it is written in the settings file. */
  public static void require(boolean holds, String message) {
    if (!holds) {
      throw new IllegalArgumentException(message);
    }
  }
}
