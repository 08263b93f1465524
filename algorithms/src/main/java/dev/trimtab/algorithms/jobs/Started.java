package dev.trimtab.algorithms.jobs;

/** A job that has its processors. */
public record Started(Job job, long start, int processors) {}
