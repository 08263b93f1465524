package dev.trimtab.algorithms.dispatch;

/** A node that takes jobs now, with what is not yet given to any, and its measured loads. */
public record Node(
    String name,
    int processors,
    int freeProcessors,
    long mebibytes,
    long freeMebibytes,
    Loads loads) {}
