package dev.trimtab.delegates.engine.settings;

import static dev.trimtab.algorithms.plan.Settings.require;
import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.trimtab.algorithms.jobs.Scaling;
import dev.trimtab.connectors.batch.JobOrder;
import dev.trimtab.connectors.batch.JobTemplate;
import dev.trimtab.connectors.batch.Placeholders;
import dev.trimtab.delegates.loop.Bounds;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.Name;

/** One entry under a batch cluster's {@code jobs}. {@link JobTemplate} explains its parts. */
public record JobSettings(
    @DefaultValue List<String> command,
    @DefaultValue List<Parameter> parameters,
    @DefaultValue("1") int processors,
    @DefaultValue("1024") int mebibytes,
    @DefaultValue("1h") Duration timeLimit,
    @Nullable String queue,
    @Nullable Double secondsPerUnit,
    @DefaultValue("1000000") double maxSize,
    @DefaultValue("0") double maxUrgency,
    boolean deferrable,
    @Nullable Range scaling) {
  static final String NAME = "[A-Za-z][\\w-]{0,39}";
  static final String NAME_IN_WORDS = "a letter and up to 39 letters, digits, _ and -";

  private static final Set<String> BUILT_IN = Set.of(Placeholders.SIZE, Placeholders.PROCESSORS);
  private static final Duration SHORTEST = Duration.ofMinutes(1);
  private static final Duration LONGEST = Duration.ofDays(365);

  /** What a caller may fill in. */
  public record Parameter(
      String name, @Nullable String pattern, @Name("default") @Nullable String fallback) {
    public Parameter {
      require(
          name != null && name.matches(NAME),
          "name must be %s, got %s".formatted(NAME_IN_WORDS, name));
      require(!BUILT_IN.contains(name), "{%s} is built in, so use another name".formatted(name));
      Pattern allowed = compile(pattern);
      Optional<String> problem =
          Optional.ofNullable(fallback).flatMap(value -> JobOrder.problemWith(value, allowed));
      require(problem.isEmpty(), "default " + problem.orElse(""));
    }

    private static Pattern compile(@Nullable String pattern) {
      try {
        return pattern == null ? JobOrder.PLAIN : Pattern.compile(pattern);
      } catch (PatternSyntaxException e) {
        throw new IllegalArgumentException(
            "pattern must be a regular expression in single quotes, got %s: %s"
                .formatted(pattern, e.getDescription()));
      }
    }

    private JobTemplate.Parameter toParameter() {
      return new JobTemplate.Parameter(compile(pattern), Optional.ofNullable(fallback));
    }
  }

  /** A share that is left out is not taken for zero, which would promise a perfect speed-up. */
  public record Range(int least, int most, @Nullable Double serialShare) {
    private Scaling toScaling() {
      return new Scaling(
          least,
          most,
          Objects.requireNonNull(serialShare, "scaling needs least, most and serial-share"));
    }
  }

  public JobSettings {
    checkProgram(command);
    checkPlaceholders(command, parameters);
    Bounds.positive("processors", processors);
    Bounds.positive("mebibytes", mebibytes);
    require(
        timeLimit.compareTo(SHORTEST) >= 0 && timeLimit.compareTo(LONGEST) <= 0,
        "time-limit must be from 1m to 365d, with its unit, got %s s"
            .formatted(timeLimit.toMillis() / 1000.0));
    require(
        queue == null || JobOrder.problemWith(queue, JobOrder.PLAIN).isEmpty(),
        "queue must name one partition or queue, got '%s'".formatted(queue));
    require(
        secondsPerUnit == null || isPositive(secondsPerUnit),
        "seconds-per-unit must be above 0, got " + secondsPerUnit);
    require(isPositive(maxSize), "max-size must be above 0, got " + maxSize);
    require(
        maxUrgency == 0 || isPositive(maxUrgency),
        "max-urgency must be 0 or more, got " + maxUrgency);
    if (scaling != null) {
      Scaling range = scaling.toScaling();
      require(deferrable, "scaling needs deferrable: true, since only an epoch resizes a job");
      require(
          processors >= range.least() && processors <= range.most(),
          "processors must be from scaling's least to its most, got " + processors);
    }
  }

  JobTemplate toTemplate(String name) {
    return new JobTemplate(
        name,
        List.copyOf(command),
        parameters.stream().collect(toUnmodifiableMap(Parameter::name, Parameter::toParameter)),
        processors,
        mebibytes,
        timeLimit,
        Optional.ofNullable(queue),
        secondsPerUnit == null ? OptionalDouble.empty() : OptionalDouble.of(secondsPerUnit),
        maxSize,
        maxUrgency,
        deferrable,
        Optional.ofNullable(scaling).map(Range::toScaling));
  }

  /** No message quotes a word, which the environment may have filled with a secret. */
  private static void checkProgram(List<String> command) {
    require(
        !command.isEmpty() && command.get(0).matches("[^\\s-]\\S*"),
        "command must be a list of words that begins with the program, as in [render-tiles,"
            + " \"{size}\"]");
    require(
        Placeholders.in(command.get(0)).isEmpty(),
        "command must not have a placeholder in its program, or callers would choose what runs");
    require(
        command.stream().noneMatch(word -> word.contains("\0")),
        "command must not hold a zero byte");
  }

  private static void checkPlaceholders(List<String> command, List<Parameter> parameters) {
    Set<String> declared = new HashSet<>(BUILT_IN);
    List<String> used = command.stream().flatMap(word -> Placeholders.in(word).stream()).toList();
    for (Parameter parameter : parameters) {
      String name = parameter.name();
      require(declared.add(name), "parameters has %s twice".formatted(name));
      require(
          used.contains(name), "parameters has %1$s, but command has no {%1$s}".formatted(name));
    }
    for (String name : used) {
      require(
          declared.contains(name),
          ("command has %s, which is not {size}, {processors} or one of its parameters. Add it to"
                  + " those, or write {{ and }} for plain braces")
              .formatted(name.matches(NAME) ? "{" + name + "}" : "a text in braces"));
    }
  }

  private static boolean isPositive(double number) {
    return number > 0 && Double.isFinite(number);
  }
}
