package dev.trimtab.connectors.search;

import dev.trimtab.algorithms.projects.ProjectState;
import java.time.LocalDate;
import java.util.Optional;

/**
 * What a project must meet to be listed.
 *
 * @param from it ends on this day or later
 * @param to it starts on this day or earlier
 * @param mine the viewer is its applicant
 */
public record Conditions(
    Optional<ProjectState> state,
    Optional<String> field,
    Optional<String> mentor,
    Optional<LocalDate> from,
    Optional<LocalDate> to,
    boolean mine) {
  public static final Conditions NONE = of(Optional.empty(), Optional.empty(), Optional.empty());

  /** Those that an exhibit can meet as well as a project. */
  public static Conditions of(
      Optional<String> field, Optional<LocalDate> from, Optional<LocalDate> to) {
    return new Conditions(Optional.empty(), field, Optional.empty(), from, to, false);
  }
}
