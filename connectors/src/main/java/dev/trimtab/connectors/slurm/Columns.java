package dev.trimtab.connectors.slurm;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The fields to ask a program for, and the reader of its answer.
 *
 * <p>Slurm escapes nothing, and a job's name may hold any character. So each field ends with a
 * random mark that is new for each call, and line breaks mean nothing.
 */
record Columns(List<String> names, String mark) {
  record Rows<T>(List<T> read, int unread) {}

  /** One row's fields, by their names. */
  record Row(List<String> names, List<String> fields) {
    String get(String name) {
      return fields.get(names.indexOf(name)).strip();
    }
  }

  static Columns of(List<String> names) {
    return new Columns(names, "|" + UUID.randomUUID().toString().substring(24) + "|");
  }

  /** For squeue and sinfo. With no width, they cut no field short. */
  String format() {
    return names.stream().map(name -> name + ":" + mark).collect(joining(","));
  }

  /**
   * @param reader throws {@link IllegalArgumentException} for a row that it does not understand
   */
  <T> Rows<T> read(String program, String text, Function<Row, T> reader) {
    List<String> fields = List.of(text.split(Pattern.quote(mark), -1));
    int last = fields.size() - 1;
    if (last % names.size() != 0 || !fields.get(last).isBlank()) {
      throw Commands.notUnderstood(program);
    }
    List<T> read = new ArrayList<>();
    int unread = 0;
    for (int first = 0; first < last; first += names.size()) {
      try {
        read.add(reader.apply(new Row(names, fields.subList(first, first + names.size()))));
      } catch (IllegalArgumentException e) {
        unread++;
      }
    }
    if (read.isEmpty() && unread > 0) {
      throw Commands.notUnderstood(program);
    }
    return new Rows<>(List.copyOf(read), unread);
  }
}
