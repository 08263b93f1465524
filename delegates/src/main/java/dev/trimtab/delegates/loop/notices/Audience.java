package dev.trimtab.delegates.loop.notices;

import dev.trimtab.connectors.store.Notice.Event;
import java.util.Optional;
import java.util.Set;

/** What one channel wants to hear. An empty set is no limit. */
public record Audience(
    String channel, Medium medium, Set<Event> events, Set<String> clusters, Set<String> groups) {

  /** How it is reached. */
  public enum Medium {
    WEBHOOK,
    MAIL,
    /** Mail with no addresses of its own, which reaches nobody unless a group is asked. */
    MAIL_TO_APPROVERS
  }

  /** An event with no cluster concerns every cluster and every group. */
  boolean wants(Event event, Optional<String> cluster, Optional<String> group) {
    return (medium != Medium.MAIL_TO_APPROVERS || event.asks())
        && admits(events, Optional.of(event))
        && (cluster.isEmpty() || (admits(clusters, cluster) && admits(groups, group)));
  }

  private static <T> boolean admits(Set<T> limit, Optional<T> value) {
    return limit.isEmpty() || value.filter(limit::contains).isPresent();
  }
}
