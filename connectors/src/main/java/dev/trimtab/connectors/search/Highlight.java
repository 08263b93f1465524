package dev.trimtab.connectors.search;

import java.util.List;

/** A passage that matched. Its parts are plain text, and joined they read as it was written. */
public record Highlight(String field, List<Part> parts) {
  public record Part(String text, boolean match) {}
}
