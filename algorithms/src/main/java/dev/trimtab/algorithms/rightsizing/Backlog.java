package dev.trimtab.algorithms.rightsizing;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The heaviest kind among the files that wait.
 *
 * @param need what such work took before, in cores or bytes
 * @param known whether such work has run at all
 */
public record Backlog(Map<String, String> kind, int files, double need, boolean known) {
  /** Whether the requests cover all that waits. No request limits nothing. */
  public static boolean fits(Workload workload, Instant now, SizingPolicy policy) {
    History history = new History(workload, now, policy);
    for (Resource resource : Resource.values()) {
      long request = resource.of(history.current());
      if (request > 0 && resource.covering(history.need(resource)) > request) {
        return false;
      }
    }
    return true;
  }

  /** In bytes; zero if nothing waits. */
  public static double memoryNeed(Workload workload, Instant now, SizingPolicy policy) {
    return new History(workload, now, policy).need(Resource.MEMORY);
  }

  static Optional<Backlog> of(List<Map<String, String>> waiting, Appetites appetites) {
    return waiting.stream()
        .max(comparingDouble(appetites::of))
        .map(
            kind ->
                new Backlog(
                    kind,
                    Collections.frequency(waiting, kind),
                    appetites.of(kind),
                    appetites.knows(kind)));
  }

  /** Ends a sentence, as an {@link Estimate}'s evidence does. */
  String evidence(Resource resource) {
    String tags =
        new TreeMap<>(kind)
            .entrySet().stream()
                .map(tag -> tag.getKey() + " " + tag.getValue())
                .collect(joining(", "));
    return "%s (%s) and %s took up to %s"
        .formatted(
            files == 1 ? "1 file waits" : files + " files wait",
            tags,
            known ? "such work" : "no such work has run yet, but other work",
            resource.usedText(need));
  }
}
