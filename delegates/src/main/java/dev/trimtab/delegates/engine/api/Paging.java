package dev.trimtab.delegates.engine.api;

import dev.trimtab.connectors.store.Page;
import dev.trimtab.delegates.loop.Refusal;
import java.util.stream.Stream;

/** The {@code limit} and {@code offset} of a list. */
final class Paging {
  static final String DEFAULT_LIMIT = "100";

  private static final int LARGEST_LIMIT = 1000;

  private Paging() {}

  /** For lists that are short enough to read whole. */
  static <T> Stream<T> of(Stream<T> all, int limit, int offset) {
    Page page = page(limit, offset);
    return all.skip(page.offset()).limit(page.limit());
  }

  static Page page(int limit, int offset) {
    if (limit < 1 || limit > LARGEST_LIMIT || offset < 0) {
      throw Refusal.invalid("limit must be from 1 to " + LARGEST_LIMIT + ", and offset 0 or more.");
    }
    return new Page(limit, offset);
  }
}
