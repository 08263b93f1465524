package dev.trimtab.connectors.batch;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {names} in a word of a template's command. A doubled brace stands for itself. */
public final class Placeholders {
  public static final String SIZE = "size";
  public static final String PROCESSORS = "processors";

  private static final Pattern MARK = Pattern.compile("\\{\\{|}}|\\{([^{}]*)}");

  private Placeholders() {}

  public static List<String> in(String word) {
    return MARK.matcher(word)
        .results()
        .map(mark -> mark.group(1))
        .filter(Objects::nonNull)
        .toList();
  }

  /** In one pass, so braces in a value stay as they are. */
  static String fill(String word, UnaryOperator<String> valueOf) {
    return MARK.matcher(word).replaceAll(mark -> Matcher.quoteReplacement(text(mark, valueOf)));
  }

  private static String text(MatchResult mark, UnaryOperator<String> valueOf) {
    return mark.group(1) == null ? mark.group().substring(1) : valueOf.apply(mark.group(1));
  }
}
