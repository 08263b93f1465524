package dev.trimtab.connectors.store;

/** A part of a list. */
public record Page(int limit, int offset) {
  public static final Page ALL = new Page(Integer.MAX_VALUE, 0);
}
