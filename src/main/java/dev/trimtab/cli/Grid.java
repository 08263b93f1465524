package dev.trimtab.cli;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table for people. A row's first entry names it. */
record Grid(List<String> headings, List<Grid.Row> rows) {
  /** The note is a sentence about the row, or empty. */
  record Row(List<Entry> entries, String note) {}

  /** Which way an amount would change. */
  enum Trend {
    UP,
    DOWN
  }

  /** What is shown, and the number that it is sorted by. */
  record Entry(String text, @Nullable Double number, @JsonInclude(NON_NULL) @Nullable Trend trend) {
    static final Entry UNKNOWN = new Entry("-", null);

    Entry(String text, @Nullable Double number) {
      this(text, number, null);
    }

    /** This amount, marked if it differs from the one before. An unknown one counts as zero. */
    Entry after(Entry before) {
      int order =
          Double.compare(requireNonNullElse(number, 0.0), requireNonNullElse(before.number, 0.0));
      return order == 0 ? this : new Entry(text, number, order > 0 ? Trend.UP : Trend.DOWN);
    }

    static Entry of(String text) {
      return new Entry(text, null);
    }

    static List<Entry> texts(String... texts) {
      return Stream.of(texts).map(Entry::of).toList();
    }

    static Entry count(long count) {
      return new Entry(Words.number(count), (double) count);
    }

    static Entry of(double number, int decimals, String suffix) {
      BigDecimal rounded = BigDecimal.valueOf(number).setScale(decimals, RoundingMode.HALF_UP);
      return new Entry(rounded.toPlainString() + suffix, number);
    }
  }
}
