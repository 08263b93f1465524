package dev.trimtab.algorithms.plan;

/** A target that is left alone, and the sentence that says why. */
public record Skip(String target, String reason) {}
