package dev.trimtab.connectors.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * Writes a command as one line of bash, in which each word stays as it is.
 *
 * <p>All but a few characters become escapes: {@code a b} is {@code $'a\x20b'}. Plain quotes would
 * not do, since sbatch and YARN both read the line before bash does, and YARN puts it in double
 * quotes.
 */
public final class BashWords {
  private static final String PLAIN = "_./:=,+-";

  private BashWords() {}

  public static String line(List<String> words) {
    if (words.isEmpty() || words.stream().anyMatch(word -> word.contains("\0"))) {
      throw new BatchRefusal("A command needs a program, and cannot hold a NUL character.");
    }
    return words.stream().map(BashWords::quoted).collect(joining(" "));
  }

  private static String quoted(String word) {
    StringBuilder text = new StringBuilder("$'");
    for (byte one : word.getBytes(UTF_8)) {
      boolean plain = one > 0 && (Character.isLetterOrDigit(one) || PLAIN.indexOf(one) >= 0);
      text.append(plain ? Character.toString(one) : "\\x%02x".formatted(one));
    }
    return text.append("'").toString();
  }
}
