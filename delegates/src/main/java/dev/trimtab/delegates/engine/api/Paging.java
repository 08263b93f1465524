package dev.trimtab.delegates.engine.api;

import dev.trimtab.connectors.store.Page;
import dev.trimtab.delegates.loop.Refusal;

/** The {@code limit} and {@code offset} of a list. */
final class Paging {
  static final String DEFAULT_LIMIT = "100";

  private static final int LARGEST_LIMIT = 1000;

  private Paging() {}

  static Page page(int limit, int offset) {
    if (limit < 1 || limit > LARGEST_LIMIT || offset < 0) {
      throw Refusal.invalid("limit must be from 1 to " + LARGEST_LIMIT + ", and offset 0 or more.");
    }
    return new Page(limit, offset);
  }
}
