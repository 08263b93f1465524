package dev.trimtab.algorithms.forecast;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Pieces of work by time, in epoch seconds. Each is known by its tags, such as a file's header
 * values. The map is not copied, and must not be changed.
 */
public record WorkLog(NavigableMap<Long, List<Map<String, String>>> entries) {
  public static final WorkLog EMPTY = new WorkLog(Collections.emptyNavigableMap());

  public static WorkLog of(long time, List<Map<String, String>> work) {
    return new WorkLog(new TreeMap<>(Map.of(time, work)));
  }

  /** The different kinds of work after the start, up to and including the end. */
  public List<Map<String, String>> kindsIn(long start, long end) {
    return entries.subMap(start, false, end, true).values().stream()
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  /** The newest entry that is not later than the time. */
  public List<Map<String, String>> asOf(long time) {
    Map.Entry<Long, List<Map<String, String>>> newest = entries.floorEntry(time);
    return newest == null ? List.of() : newest.getValue();
  }
}
