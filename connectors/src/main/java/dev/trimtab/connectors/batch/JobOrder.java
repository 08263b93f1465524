package dev.trimtab.connectors.batch;

import dev.trimtab.connectors.batch.JobTemplate.Parameter;
import dev.trimtab.connectors.tables.BadInputException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * What a caller asks of a template. Making one throws {@link BadInputException}, with words for the
 * caller, unless the template allows it.
 *
 * @param parameters once it is made, all of the template's, with defaults filled in
 */
public record JobOrder(
    JobTemplate template, double size, Map<String, String> parameters, double urgency) {
  /** A plain name: never an option, a path, a URL or anything that a shell would read. */
  public static final Pattern PLAIN = Pattern.compile("(?!.*\\.\\.)\\w[\\w.-]*");

  private static final int LONGEST_VALUE = 250;
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]");

  public JobOrder {
    if (!(size > 0 && size <= template.maxSize())) {
      throw new BadInputException(
          "size must be above 0 and at most %s for the type %s, got %s."
              .formatted(plain(template.maxSize()), template.name(), plain(size)));
    }
    if (!(urgency >= 0 && urgency <= template.maxUrgency())) {
      String allowed = template.maxUrgency() == 0 ? "" : "from 0 to ";
      throw new BadInputException(
          "urgency must be %s%s for the type %s, got %s."
              .formatted(allowed, plain(template.maxUrgency()), template.name(), plain(urgency)));
    }
    parameters = completed(template, parameters);
  }

  /** How a value fails a parameter's pattern, or the rules that hold under any pattern. */
  public static Optional<String> problemWith(String value, Pattern pattern) {
    if (value.length() > LONGEST_VALUE) {
      return Optional.of(
          "must have at most %s characters, got %s".formatted(LONGEST_VALUE, value.length()));
    }
    if (UNPRINTABLE.matcher(value).find()) {
      return Optional.of("must not hold a line break or another control character");
    }
    if (pattern.matcher(value).matches()) {
      return Optional.empty();
    }
    String rule =
        pattern.pattern().equals(PLAIN.pattern())
            ? "be letters, digits, _, - and single dots, with no - or dot in front"
            : "match " + pattern;
    return Optional.of("must %s, got '%s'".formatted(rule, value));
  }

  /**
   * The command with its placeholders filled in.
   *
   * @param processors the template's own, or any that its scaling allows. The time limit grows with
   *     fewer, and never shrinks.
   */
  public Submission toSubmission(String key, int processors, Optional<String> node) {
    Map<String, String> values = new HashMap<>(parameters);
    values.put(Placeholders.SIZE, plain(size));
    values.put(Placeholders.PROCESSORS, String.valueOf(processors));
    return new Submission(
        key,
        template.name(),
        template.command().stream()
            .map(word -> Placeholders.fill(word, name -> Objects.requireNonNull(values.get(name))))
            .toList(),
        processors,
        template.mebibytes(),
        timeLimitOn(processors),
        template.queue(),
        node);
  }

  private Duration timeLimitOn(int processors) {
    if (processors == template.processors()) {
      return template.timeLimit();
    }
    double stretch =
        template
            .scaling()
            .filter(range -> processors >= range.least() && processors <= range.most())
            .orElseThrow(
                () ->
                    new BadInputException(
                        "The type %s cannot run on %s processors."
                            .formatted(template.name(), processors)))
            .stretch(template.processors(), processors);
    return Duration.ofSeconds(Math.round(template.timeLimit().toSeconds() * Math.max(1, stretch)));
  }

  private static Map<String, String> completed(JobTemplate template, Map<String, String> given) {
    Map<String, Parameter> known = new TreeMap<>(template.parameters());
    for (String name : new TreeSet<>(given.keySet())) {
      if (!known.containsKey(name)) {
        throw new BadInputException(
            "The type %s has no parameter%s. It takes %s."
                .formatted(
                    template.name(),
                    problemWith(name, PLAIN).isEmpty() ? " " + name : " of that name",
                    known.isEmpty() ? "none" : String.join(", ", known.keySet())));
      }
    }
    Map<String, String> all = new TreeMap<>();
    known.forEach(
        (name, parameter) -> {
          String value =
              Optional.ofNullable(given.get(name))
                  .or(parameter::fallback)
                  .orElseThrow(
                      () ->
                          new BadInputException(
                              "The type %s needs the parameter %s."
                                  .formatted(template.name(), name)));
          Optional<String> problem = problemWith(value, parameter.pattern());
          if (problem.isPresent()) {
            throw new BadInputException("The parameter %s %s.".formatted(name, problem.get()));
          }
          all.put(name, value);
        });
    return Collections.unmodifiableMap(all);
  }

  /** 100, not 100.0 or 1E2, since a program may expect a whole number. */
  private static String plain(double number) {
    return Double.isFinite(number)
        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
        : String.valueOf(number);
  }
}
