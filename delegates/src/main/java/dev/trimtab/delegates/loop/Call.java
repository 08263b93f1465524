package dev.trimtab.delegates.loop;

import dev.trimtab.algorithms.plan.Change;
import java.time.Instant;
import java.util.Optional;

/**
 * A request for a change.
 *
 * @param key the same across retries
 * @param since the cluster time at which it was first made
 * @param reached the furthest that it was seen to have come
 * @param reachedAt the cluster time at which that was first seen
 */
public record Call<A>(
    Change<A> change,
    String key,
    Instant since,
    Optional<String> baseline,
    long reached,
    Instant reachedAt) {
  public Call(Change<A> change, String key, Instant since) {
    this(change, key, since, Optional.empty(), 0, since);
  }

  public String target() {
    return change.target();
  }
}
