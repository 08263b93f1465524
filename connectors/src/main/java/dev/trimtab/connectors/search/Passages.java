package dev.trimtab.connectors.search;

import dev.trimtab.connectors.search.Highlight.Part;
import java.io.IOException;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;

/** Cuts out the passage around a text's first match, and marks the matches in it. */
final class Passages {
  private static final int LENGTH = 200;
  private static final int LEAD = 60;
  private static final Part CUT = new Part("…", false);

  private final CharArraySet stems;
  private final BreakIterator breaks = BreakIterator.getLineInstance(Locale.ROOT);

  Passages(Set<String> stems) {
    this.stems = new CharArraySet(stems, false);
  }

  Highlight of(Section section, String text) throws IOException {
    BitSet marked = marks(text);
    int first = Math.max(0, marked.nextSetBit(0));
    boolean isWhole = section == Section.TITLE || text.length() <= LENGTH;
    int start = isWhole || first <= LEAD ? 0 : Math.min(first, cutAfter(text, first - LEAD));
    int end = isWhole ? text.length() : cutAfter(text, start + LENGTH);
    List<Part> parts = new ArrayList<>();
    if (start > 0) {
      parts.add(CUT);
    }
    for (int at = start; at < end; ) {
      boolean match = marked.get(at);
      int change = match ? marked.nextClearBit(at) : marked.nextSetBit(at);
      int next = change < 0 ? end : Math.min(change, end);
      parts.add(new Part(text.substring(at, next), match));
      at = next;
    }
    if (end < text.length()) {
      parts.add(CUT);
    }
    return new Highlight(section.label(), parts);
  }

  /** Between words, or between Chinese characters. */
  private int cutAfter(String text, int at) {
    if (at >= text.length()) {
      return text.length();
    }
    breaks.setText(text);
    return breaks.following(at);
  }

  private BitSet marks(String text) throws IOException {
    BitSet marked = new BitSet();
    try (TokenStream tokens = Words.STEMS.tokenStream("", text)) {
      CharTermAttribute stem = tokens.addAttribute(CharTermAttribute.class);
      OffsetAttribute offset = tokens.addAttribute(OffsetAttribute.class);
      tokens.reset();
      while (tokens.incrementToken()) {
        if (stems.contains(stem.buffer(), 0, stem.length())) {
          marked.set(offset.startOffset(), offset.endOffset());
        }
      }
      tokens.end();
    }
    return marked;
  }
}
