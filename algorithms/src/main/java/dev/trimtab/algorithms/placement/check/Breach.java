package dev.trimtab.algorithms.placement.check;

/**
 * A rule that a plan breaks.
 *
 * @param rule such as "capacity" or "conflict"
 * @param container one whose move or placement has a part in it
 * @param detail a clause with names and amounts, such as "h1 is closed"
 */
public record Breach(String rule, int container, String detail) {}
