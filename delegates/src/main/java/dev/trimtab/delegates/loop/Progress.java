package dev.trimtab.delegates.loop;

/** What became of a request for a change. */
public sealed interface Progress {
  /** The cluster has no trace of the request. */
  record NotStarted() implements Progress {}

  record Running() implements Progress {}

  /** The change is in place, and whatever it disrupted is ready again. */
  record Done() implements Progress {}

  record Failed(String reason) implements Progress {}
}
