package dev.trimtab.algorithms.projects;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * What an applicant writes.
 *
 * @param team names or logins, as typed
 * @param mentor a login
 * @param end the project's last day, in UTC
 */
public record Application(
    String title,
    String summary,
    String field,
    List<String> team,
    String mentor,
    LocalDate start,
    LocalDate end,
    String cluster,
    Share wanted) {
  /** Why a login may answer neither a review of this application nor a plan for its share. */
  public Optional<String> conflict(String applicant, String login) {
    return login.equals(applicant) || team.stream().anyMatch(login::equalsIgnoreCase)
        ? Optional.of("'" + login + "' is in the project's team, and nobody reviews their own.")
        : Optional.empty();
  }
}
