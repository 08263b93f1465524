package dev.trimtab.delegates.loop.notices;

import dev.trimtab.connectors.store.Notice;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A notice in words. Whatever people wrote into its title and lines, each stays one short line.
 *
 * @param asked the group whose answer it asks for
 * @param person the one member of that group who is asked, if not all are
 */
public record Message(
    Notice notice,
    String title,
    List<String> lines,
    Link link,
    Optional<String> asked,
    Optional<String> person) {

  private static final int LONGEST_LINE = 500;
  private static final Pattern BREAKS =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]+");

  /** Where to act on it. */
  public record Link(String label, String url) {
    @Override
    public String toString() {
      return label + ": " + url;
    }
  }

  public Message {
    title = oneLine(title);
    lines = lines.stream().map(Message::oneLine).filter(line -> !line.isEmpty()).toList();
  }

  public Message(
      Notice notice, String title, List<String> lines, Link link, Optional<String> asked) {
    this(notice, title, lines, link, asked, Optional.empty());
  }

  Message standingFor(int others) {
    if (others == 0) {
      return this;
    }
    String count = "And " + others + " more like this since the last notice.";
    return new Message(
        notice,
        title,
        Stream.concat(Stream.of(count), lines.stream()).toList(),
        link,
        asked,
        person);
  }

  static String oneLine(String text) {
    String line = BREAKS.matcher(text).replaceAll(" ").strip();
    return line.codePointCount(0, line.length()) <= LONGEST_LINE
        ? line
        : line.substring(0, line.offsetByCodePoints(0, LONGEST_LINE - 1)) + "…";
  }
}
