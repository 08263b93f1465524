package dev.trimtab.algorithms.projects;

/** A file of a project. One that {@code isResult} is shown with the published results. */
public record Attachment(String id, String name, long bytes, boolean isResult) {}
