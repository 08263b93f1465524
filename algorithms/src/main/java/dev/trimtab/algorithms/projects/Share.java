package dev.trimtab.algorithms.projects;

/** Cores and memory at any one moment, and core-hours over the whole project. */
public record Share(double cores, double memoryGib, double coreHours) {}
