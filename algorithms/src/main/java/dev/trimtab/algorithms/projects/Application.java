package dev.trimtab.algorithms.projects;

import java.time.LocalDate;
import java.util.List;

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
    Share wanted) {}
