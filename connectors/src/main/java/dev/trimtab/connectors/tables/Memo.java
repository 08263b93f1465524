package dev.trimtab.connectors.tables;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Parses each distinct text of a column once. Names and times come round in the same order again
 * and again, so the text that followed last time is tried first, which needs no string and no hash.
 */
final class Memo<V> {
  private static final int MAX_ENTRIES = 1 << 18;

  private static final class Entry<V> {
    final char[] text;
    final V value;
    Entry<V> next = this;

    Entry(String text, V value) {
      this.text = text.toCharArray();
      this.value = value;
    }
  }

  private final Function<String, V> parser;
  private final Map<String, Entry<V>> entries = new HashMap<>();
  private @Nullable Entry<V> last;

  Memo(Function<String, V> parser) {
    this.parser = parser;
  }

  V parse(Cell cell) {
    if (last != null && cell.is(last.next.text)) {
      last = last.next;
      return last.value;
    }
    return lookUp(cell.toString());
  }

  private V lookUp(String text) {
    Entry<V> entry = entries.get(text);
    if (entry == null) {
      if (entries.size() == MAX_ENTRIES) {
        return parser.apply(text);
      }
      entry = new Entry<>(text, parser.apply(text));
      entries.put(text, entry);
    }
    if (last != null) {
      last.next = entry;
    }
    last = entry;
    return entry.value;
  }
}
