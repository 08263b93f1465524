package dev.trimtab.connectors.prometheus;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A metric and conditions on its labels. Its text is PromQL in which every value stays text. */
public final class Selector {
  private static final Pattern NAME = Pattern.compile("[a-zA-Z_:][\\w:]*");
  private static final Pattern SPECIAL = Pattern.compile("[\\\\.+*?()|\\[\\]{}^$]");

  private final String metric;
  private final List<String> conditions;

  private Selector(String metric, List<String> conditions) {
    this.metric = metric;
    this.conditions = conditions;
  }

  static Selector of(String metric) {
    return new Selector(checked(metric), List.of());
  }

  public Selector is(String label, String value) {
    return with(label, "=", value);
  }

  public Selector isNot(String label, String value) {
    return with(label, "!=", value);
  }

  /** Prometheus looks such a list up in its index, and runs no regular expression. */
  public Selector isOneOf(String label, Collection<String> values) {
    return values.stream().distinct().count() == 1
        ? is(label, values.iterator().next())
        : with(label, "=~", either(values.stream().map(Selector::literal)));
  }

  public Selector startsWithOneOf(String label, Collection<String> prefixes) {
    return with(label, "=~", either(prefixes.stream().map(prefix -> literal(prefix) + ".*")));
  }

  @Override
  public String toString() {
    return conditions.isEmpty() ? metric : metric + "{" + String.join(",", conditions) + "}";
  }

  private Selector with(String label, String operator, String value) {
    String quoted = value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    List<String> more = new ArrayList<>(conditions);
    more.add(checked(label) + operator + '"' + quoted + '"');
    return new Selector(metric, more);
  }

  private static String either(Stream<String> patterns) {
    return patterns.distinct().sorted().collect(Collectors.joining("|"));
  }

  private static String literal(String text) {
    return SPECIAL.matcher(text).replaceAll("\\\\$0");
  }

  static String checked(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "\"%s\" cannot name a metric or a label. Use letters, digits and _.".formatted(name));
    }
    return name;
  }
}
