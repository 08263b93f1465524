package dev.trimtab.algorithms.projects;

/** What the applicant reports at the end, and whether the showcase may show it. */
public record Results(String text, boolean published) {}
