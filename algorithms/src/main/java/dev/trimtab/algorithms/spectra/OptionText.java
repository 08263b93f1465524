package dev.trimtab.algorithms.spectra;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what was given for one option. An empty text means that nothing was. */
record OptionText(CalibrationOption option, String text) {
  private static final int LONGEST = 500;
  private static final int SHORTEST_PREFIX = 3;
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?: *- *(\\d{1,9}))?");

  OptionText {
    if (text.length() > LONGEST) {
      throw new IllegalArgumentException(option + " is longer than " + LONGEST + " characters.");
    }
  }

  OptionalDouble number(double least, double most, String wanted) {
    if (text.isEmpty()) {
      return OptionalDouble.empty();
    }
    double value;
    try {
      value = new BigDecimal(text).doubleValue();
    } catch (NumberFormatException e) {
      throw refused(wanted);
    }
    if (value < least || value > most) {
      throw refused(wanted);
    }
    return OptionalDouble.of(value);
  }

  OptionalInt whole(int least, int most) {
    String wanted = "a whole number from " + least + " to " + most;
    OptionalDouble value = number(least, most, wanted);
    if (value.orElse(0) % 1 != 0) {
      throw refused(wanted);
    }
    return value.stream().mapToInt(whole -> (int) whole).findFirst();
  }

  /** A choice by its word or by the start of it, as in lsr or topo. */
  <E extends Enum<E>> Optional<E> choice(E[] choices) {
    if (text.isEmpty()) {
      return Optional.empty();
    }
    // A shell would expand the star of ta*.
    String word = text.toLowerCase(Locale.ROOT).replaceFirst("[-_]?star$", "*").replace('z', 's');
    for (E choice : choices) {
      String full = choice.toString();
      if (full.equals(word) || (word.length() >= SHORTEST_PREFIX && full.startsWith(word))) {
        return Optional.of(choice);
      }
    }
    throw refused(
        "one of " + String.join(", ", Arrays.stream(choices).map(String::valueOf).toList()));
  }

  /** The parts between commas. */
  List<OptionText> parts() {
    if (text.isEmpty()) {
      return List.of();
    }
    if (text.matches("(?s)(.*,)?\\s*(,.*)?")) {
      throw refused("a value on each side of a comma");
    }
    return Arrays.stream(text.split(","))
        .map(String::strip)
        .map(part -> new OptionText(option, part))
        .toList();
  }

  Numbers numbers() {
    return new Numbers(
        parts().stream().map(part -> part.range("whole numbers, such as 6 or 6,10-13")).toList());
  }

  Numbers.Range range(String wanted) {
    Matcher ends = RANGE.matcher(text);
    if (ends.matches()) {
      int first = Integer.parseInt(ends.group(1));
      int last = ends.group(2) == null ? first : Integer.parseInt(ends.group(2));
      if (first <= last) {
        return new Numbers.Range(first, last);
      }
    }
    throw refused(wanted);
  }

  private IllegalArgumentException refused(String wanted) {
    return new IllegalArgumentException(
        "%s cannot be \"%s\". Give %s.".formatted(option, text, wanted));
  }
}
