package dev.trimtab.delegates.loop;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The named texts that a caller gave. A blank one counts as not given, as forms send it. */
public record Options(Map<String, String> values) {
  public Options {
    values = Map.copyOf(values);
  }

  /** A caller's text, if every database can store it. */
  public static String checked(String what, String text, int longest) {
    if (text.length() > longest || text.indexOf('\0') >= 0) {
      throw Refusal.invalid(what + " must be text of at most " + longest + " characters.");
    }
    return text;
  }

  public Optional<String> get(String name) {
    return Optional.ofNullable(values.get(name)).map(String::strip).filter(v -> !v.isEmpty());
  }

  public String require(String name) {
    return get(name).orElseThrow(() -> Refusal.invalid("The variable '" + name + "' is required."));
  }

  /** The choice whose {@code toString} the option names, in any letter case. */
  public <T> Optional<T> choice(String name, List<T> choices) {
    return get(name)
        .map(
            given ->
                choices.stream()
                    .filter(choice -> choice.toString().equalsIgnoreCase(given))
                    .findFirst()
                    .orElseThrow(
                        () ->
                            Refusal.invalid(
                                "The variable '%s' is '%s', but must be one of %s."
                                    .formatted(
                                        name,
                                        given,
                                        choices.toString().toLowerCase(Locale.ROOT)))));
  }

  /** A whole number within bounds. A percent sign after it is passed over. */
  public Optional<Integer> number(String name, int least, int most) {
    return get(name)
        .map(
            given -> {
              int number =
                  given.matches("[0-9]{1,9} ?%?")
                      ? Integer.parseInt(given.replaceAll("[ %]", ""))
                      : -1;
              if (number < least || number > most) {
                throw Refusal.invalid(
                    "The variable '%s' is '%s', but must be a whole number from %d to %d."
                        .formatted(name, given, least, most));
              }
              return number;
            });
  }

  /** Comma-separated action numbers of a plan that has so many actions. */
  public Set<Integer> actionNumbers(String name, int actions) {
    Set<Integer> numbers = new TreeSet<>();
    for (String word : get(name).orElse("").split("[,\\s]+", -1)) {
      if (word.isEmpty()) {
        continue;
      }
      int number = word.matches("[0-9]{1,9}") ? Integer.parseInt(word) : 0;
      if (number < 1 || number > actions) {
        throw Refusal.invalid(
            "The variable '%s' has '%s', but takes action numbers from 1 to %d, such as 1,3."
                .formatted(name, word, actions));
      }
      numbers.add(number);
    }
    return numbers;
  }

  /** A misspelt name would otherwise widen a plan without a word. */
  public void allowOnly(Set<String> names) {
    for (String name : new TreeSet<>(values.keySet())) {
      if (!names.contains(name)) {
        throw Refusal.invalid(
            "The variable '%s' is not known here. Use %s.".formatted(name, new TreeSet<>(names)));
      }
    }
  }
}
