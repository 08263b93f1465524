package dev.trimtab.server;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;

/** Keeps the settings' secrets out of messages that a driver or a converter has worded. */
record Secrets(List<String> values) {
  private static final Pattern NAME =
      Pattern.compile(
          "(?i)(trimtab|spring|server)[._].*(password|secret|token|webhook|datasource.url)");

  static Secrets in(ConfigurableEnvironment environment) {
    return new Secrets(
        environment.getPropertySources().stream()
            .filter(EnumerablePropertySource.class::isInstance)
            .flatMap(layer -> valuesIn((EnumerablePropertySource<?>) layer))
            .flatMap(value -> resolved(value, environment))
            .filter(value -> !value.isBlank())
            .sorted(Comparator.comparing(String::length).reversed())
            .toList());
  }

  /** Only whole words, or a password of one letter would garble every line. */
  String hiddenIn(String text) {
    String hidden = text;
    for (String value : values) {
      hidden = hidden.replaceAll("(?<![\\w/.-])" + Pattern.quote(value) + "(?![\\w/-])", "***");
    }
    return hidden;
  }

  private static Stream<String> valuesIn(EnumerablePropertySource<?> layer) {
    return Stream.of(layer.getPropertyNames())
        .filter(NAME.asMatchPredicate())
        .map(name -> String.valueOf(layer.getProperty(name)));
  }

  private static Stream<String> resolved(String value, ConfigurableEnvironment environment) {
    try {
      return Stream.of(environment.resolvePlaceholders(value));
    } catch (IllegalArgumentException circular) {
      return Stream.of(value);
    }
  }
}
