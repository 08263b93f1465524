package dev.trimtab.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option's value by its public name, such as {@code emd-lstm}, in any letter case. */
record Choices<T>(List<T> all) implements ITypeConverter<T> {
  @Override
  public T convert(String given) {
    return all.stream()
        .filter(choice -> choice.toString().equalsIgnoreCase(given.replace('_', '-')))
        .findFirst()
        .orElseThrow(
            () ->
                new TypeConversionException(
                    all.stream()
                        .map(choice -> choice.toString().toLowerCase(Locale.ROOT))
                        .collect(joining(", ", "'" + given + "' is not one of ", "."))));
  }
}
