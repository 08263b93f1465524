package dev.trimtab.algorithms.projects;

import java.time.LocalDate;
import java.util.List;

/** A project as the showcase has it: no reviews, logins or resources. */
public record Exhibit(
    String id,
    String title,
    String summary,
    String field,
    List<String> team,
    LocalDate start,
    LocalDate end,
    String results,
    List<Attachment> attachments) {}
