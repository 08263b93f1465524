package dev.trimtab.algorithms.projects;

import java.util.HashSet;
import java.util.Set;

/**
 * Someone who looks at projects. They may read one whose {@link Project#readers} hold any of their
 * keys.
 *
 * @param oversees whether they may read every project that was ever submitted
 */
public record Viewer(String login, Set<String> groups, boolean oversees) {
  static final String OVERSEERS = "overseers";

  public Set<String> keys() {
    Set<String> keys = new HashSet<>(Set.of(user(login)));
    groups.forEach(group -> keys.add(group(group)));
    if (oversees) {
      keys.add(OVERSEERS);
    }
    return keys;
  }

  static String user(String login) {
    return "user:" + login;
  }

  static String group(String id) {
    return "group:" + id;
  }
}
