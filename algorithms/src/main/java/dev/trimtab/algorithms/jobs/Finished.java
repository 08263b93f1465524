package dev.trimtab.algorithms.jobs;

/** A job, and how long it ran on the processors that it asked for. */
public record Finished(Job job, long runSeconds) {}
