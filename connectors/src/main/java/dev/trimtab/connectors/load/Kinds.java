package dev.trimtab.connectors.load;

import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.Map;
import java.util.stream.Stream;

/** The kind of work that a file's header tells of. */
public final class Kinds {
  /** The most kinds in one report or stored sample. */
  public static final int MOST = 16;

  private static final int MOST_TAGS = 16;

  /** As long as the text of a FITS card. */
  private static final int LONGEST_TEXT = 68;

  /** It names the source. With it, nearly every file would be of a kind never seen before. */
  private static final String SOURCE = "OBJECT";

  private Kinds() {}

  /** The tags that bear on the load, cut to a size that can be stored. */
  public static Map<String, String> of(Map<String, String> tags) {
    return tags.entrySet().stream()
        .filter(tag -> !tag.getKey().equals(SOURCE) && tag.getKey().length() <= LONGEST_TEXT)
        .sorted(Map.Entry.comparingByKey())
        .limit(MOST_TAGS)
        .collect(toUnmodifiableMap(Map.Entry::getKey, tag -> cut(tag.getValue())));
  }

  static boolean fits(Map<String, String> tags) {
    return tags.size() <= MOST_TAGS
        && Stream.concat(tags.keySet().stream(), tags.values().stream())
            .allMatch(text -> text.length() <= LONGEST_TEXT);
  }

  private static String cut(String text) {
    return text.substring(0, Math.min(text.length(), LONGEST_TEXT));
  }
}
