package dev.trimtab.delegates.engine.worker;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An external task, as one thread of one worker holds it.
 *
 * @param triesLeft this one included
 */
public record Task(String id, String run, int triesLeft, Map<String, String> variables) {
  public static final int TRIES = 4;

  /** The engine counts no retries until the first failure. */
  public static Task taken(
      String id, String run, @Nullable Integer retries, Map<String, Object> variables) {
    Map<String, String> texts = new HashMap<>();
    variables.forEach((name, value) -> texts.put(name, Objects.toString(value, "")));
    return new Task(id, run, Objects.requireNonNullElse(retries, TRIES), texts);
  }
}
