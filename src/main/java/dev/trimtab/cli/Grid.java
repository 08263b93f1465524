package dev.trimtab.cli;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table for people. A row's first entry names it. */
record Grid(List<String> headings, List<Grid.Row> rows) {
  /** The note is a sentence about the row, or empty. */
  record Row(List<Entry> entries, String note) {}

  /** What is shown, and the number that it is sorted by. */
  record Entry(String text, @Nullable Double number) {
    static final Entry UNKNOWN = new Entry("-", null);

    static Entry of(String text) {
      return new Entry(text, null);
    }

    static Entry of(double number, int decimals, String suffix) {
      BigDecimal rounded = BigDecimal.valueOf(number).setScale(decimals, RoundingMode.HALF_UP);
      return new Entry(rounded.toPlainString() + suffix, number);
    }
  }
}
