package dev.trimtab.connectors.openstack;

import java.util.List;

/** Compares an aggregate's value with a flavour's extra spec, as Nova's extra_specs_ops does. */
final class SpecMatch {
  private SpecMatch() {}

  static boolean matches(String value, String spec) {
    List<String> words = List.of(spec.strip().split("\\s+"));
    if (words.size() < 2) {
      return value.equals(spec);
    }
    String operand = words.get(1);
    return switch (words.get(0)) {
      case "=", ">=" -> number(value) >= number(operand);
      case "<=" -> number(value) <= number(operand);
      case "==" -> number(value) == number(operand);
      case "!=" -> Math.abs(number(value) - number(operand)) > 0;
      case "s==" -> value.equals(operand);
      case "s!=" -> !value.equals(operand);
      case "s<" -> value.compareTo(operand) < 0;
      case "s<=" -> value.compareTo(operand) <= 0;
      case "s>" -> value.compareTo(operand) > 0;
      case "s>=" -> value.compareTo(operand) >= 0;
      case "<in>" -> value.contains(operand);
      case "<all-in>" -> words.stream().skip(1).allMatch(value::contains);
      case "<or>" -> words.contains(value);
      default -> value.equals(spec);
    };
  }

  /** What is no number passes no comparison. */
  private static double number(String text) {
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
