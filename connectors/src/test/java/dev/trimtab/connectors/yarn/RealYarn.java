package dev.trimtab.connectors.yarn;

import java.util.Objects;

/** The cluster of {@code .ci/services/yarn}. */
public final class RealYarn {
  private RealYarn() {}

  public static YarnSettings settings() {
    return YarnSettings.of(variable("TRIMTAB_YARN_URL"), variable("TRIMTAB_YARN_USER"));
  }

  private static String variable(String name) {
    return Objects.requireNonNull(
        System.getenv(name),
        name + " is not set: run .ci/services/yarn up, and eval what it prints");
  }
}
