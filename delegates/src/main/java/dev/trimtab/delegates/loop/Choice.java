package dev.trimtab.delegates.loop;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One entry of a list in a start form. The first is chosen at first. */
public record Choice(String value, String label) {
  public static Choice of(String name) {
    return new Choice(name, name);
  }

  /** The values of an option, after a blank one that leaves it to the settings. */
  public static <T> List<Choice> orDefault(T setting, Stream<T> values) {
    String usual = name(setting).equals("default") ? "Default" : "Default (" + name(setting) + ")";
    return Stream.concat(Stream.of(new Choice("", usual)), values.map(value -> of(name(value))))
        .toList();
  }

  private static String name(Object value) {
    return value.toString().toLowerCase(Locale.ROOT);
  }
}
