package dev.trimtab.connectors.manifests;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shows a manifest's words so that none can hide, or pass for several. */
final class Words {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");
  private static final Pattern UNCLEAR = Pattern.compile("[^ -~]|[\"\\\\]");
  private static final int LONGEST_QUOTE = 80;

  private Words() {}

  /** In quotes unless it is plain. All but printable ASCII is escaped, look-alike letters too. */
  static String shown(String word) {
    return PLAIN.matcher(word).matches()
        ? word
        : '"'
            + UNCLEAR
                .matcher(word)
                .replaceAll(one -> Matcher.quoteReplacement(escaped(one.group())))
            + '"';
  }

  /** For a message. */
  static String brief(String word) {
    return shown(word.length() > LONGEST_QUOTE ? word.substring(0, LONGEST_QUOTE) + "..." : word);
  }

  private static String escaped(String character) {
    return switch (character) {
      case "\n" -> "\\n";
      case "\"", "\\" -> "\\" + character;
      default -> "\\u{%x}".formatted(character.codePointAt(0));
    };
  }
}
