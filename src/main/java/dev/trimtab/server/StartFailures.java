package dev.trimtab.server;

import static java.util.stream.Collectors.joining;

import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.loop.Refusal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.convert.ConverterNotFoundException;
import org.springframework.util.ClassUtils;

/** Turns the stack of a failed start into the one sentence that helps. */
final class StartFailures {
  static final String H2_FILE_IN_USE = "90020";

  private StartFailures() {}

  static String explain(Throwable failure, Path data) {
    List<Throwable> causes =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
    for (Throwable cause : causes) {
      if (cause instanceof BadInputException || cause instanceof Refusal) {
        return String.valueOf(cause.getMessage());
      } else if (cause instanceof PortInUseException taken) {
        return "Port " + taken.getPort() + " is in use. Choose another with --port.";
      } else if (cause instanceof SQLException sql && H2_FILE_IN_USE.equals(sql.getSQLState())) {
        return "Another Trimtab is using "
            + data
            + ". Stop it, or choose another folder with --data.";
      } else if (cause instanceof BindException mistake) {
        return explain(mistake);
      }
    }
    return "The server did not start: "
        + rootMessage(failure)
        + "\nThe details are in "
        + data.resolve("trimtab.log")
        + ".";
  }

  static String explain(BindException mistake) {
    if (mistake.getCause() instanceof UnboundConfigurationPropertiesException unknown) {
      // YAML reads the bare word {size} as a section.
      boolean bareBraces =
          unknown.getUnboundProperties().stream()
              .anyMatch(setting -> setting.getName().toString().contains(".command["));
      String remedy =
          bareBraces ? "Put a word with braces in quotes." : "application.yml lists them all.";
      return unknown.getUnboundProperties().stream()
          .map(setting -> setting.getName() + " (" + setting.getOrigin() + ")")
          .collect(joining(", ", "Unknown setting: ", ". " + remedy));
    }
    if (NestedExceptionUtils.getMostSpecificCause(mistake) instanceof ConverterNotFoundException) {
      return "The setting "
          + mistake.getName()
          + " must be a section with keys, as application.yml shows.";
    }
    Class<?> type = mistake.getTarget().getType().toClass();
    return "The setting "
        + mistake.getName()
        + " is wrong: "
        + remedyFor(ClassUtils.resolvePrimitiveIfNecessary(type)).orElse(rootMessage(mistake));
  }

  private static Optional<String> remedyFor(Class<?> type) {
    if (type.isEnum()) {
      return Optional.of(
          Stream.of(type.getEnumConstants())
              .map(choice -> choice.toString().toLowerCase(Locale.ROOT).replace('_', '-'))
              .collect(joining(", ", "use one of ", ".")));
    }
    if (type == Integer.class || type == Long.class) {
      return Optional.of("write a whole number, with no unit.");
    }
    return type == Double.class
        ? Optional.of("write a number such as 800 or 0.5, with no unit.")
        : Optional.empty();
  }

  private static String rootMessage(Throwable failure) {
    return String.valueOf(NestedExceptionUtils.getMostSpecificCause(failure).getMessage());
  }
}
