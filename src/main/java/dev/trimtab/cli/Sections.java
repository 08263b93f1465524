package dev.trimtab.cli;

import java.util.List;
import java.util.Optional;

/** The top-level keys of a settings file. A misspelt one would leave the defaults in force. */
public final class Sections {
  private static final List<String> ALL =
      List.of("trimtab", "server", "spring", "camunda", "management", "springdoc", "logging");

  private Sections() {}

  /** What is wrong with a key such as {@code trimtb.limits}, if anything. */
  public static Optional<String> problemWith(String key, String file) {
    String section = key.split("\\.", 2)[0];
    return ALL.contains(section)
        ? Optional.empty()
        : Optional.of(
            "Unknown setting in %s: %s. The sections are %s.".formatted(file, section, ALL));
  }
}
