package dev.trimtab.delegates.loop;

import static java.util.stream.Collectors.toCollection;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** The named texts and files that a caller gave. A blank text is not given, as forms send it. */
public record Options(Map<String, String> values, Map<String, byte[]> files) {
  public Options {
    values = Map.copyOf(values);
    files = Map.copyOf(files);
  }

  public Options(Map<String, String> values) {
    this(values, Map.of());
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

  public Options with(String name, String value) {
    Map<String, String> more = new HashMap<>(values);
    more.put(name, value);
    return new Options(more, files);
  }

  public Options without(String name) {
    Map<String, String> rest = new HashMap<>(values);
    rest.remove(name);
    return new Options(rest, files);
  }

  public byte[] file(String name) {
    byte[] file = files.get(name);
    if (file == null) {
      throw Refusal.invalid("The variable '" + name + "' is required, with the type File.");
    }
    return file;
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

  /** Comma-separated numbers and ranges, such as 1,4-9, of a plan that has so many actions. */
  public Set<Integer> actionNumbers(String name, int actions) {
    BitSet numbers = new BitSet();
    for (String word : get(name).orElse("").split("[,\\s]+", -1)) {
      if (word.isEmpty()) {
        continue;
      }
      String[] ends =
          word.matches("[0-9]{1,9}(-[0-9]{1,9})?") ? word.split("-") : new String[] {"0"};
      int first = Integer.parseInt(ends[0]);
      int last = Integer.parseInt(ends[ends.length - 1]);
      if (first < 1 || last < first || last > actions) {
        throw Refusal.invalid(
            "The variable '%s' has '%s', but takes action numbers from 1 to %d, such as 1,3."
                .formatted(name, word, actions));
      }
      numbers.set(first, last + 1);
    }
    return numbers.stream().boxed().collect(toCollection(TreeSet::new));
  }

  /** Appends name2, name3 and so on to a list that is too long for one variable. */
  public Options joining(String name) {
    Map<String, String> joined = new HashMap<>(values);
    StringJoiner list = new StringJoiner(",").add(values.getOrDefault(name, ""));
    for (int part = 2; joined.containsKey(name + part); part++) {
      list.add(joined.remove(name + part));
    }
    joined.put(name, list.toString());
    return new Options(joined, files);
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
