package dev.trimtab.connectors.search;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.charfilter.MappingCharFilter;
import org.apache.lucene.analysis.charfilter.NormalizeCharMap;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.cjk.CJKWidthFilter;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/**
 * Cuts text into words, without case or accents. Chinese has no spaces, so a text is indexed by
 * each character and each pair of neighbours. A query asks for pairs, or for a character that is
 * alone.
 */
final class Words extends Analyzer {
  private static final NormalizeCharMap PLAIN = plainCharacters();
  private static final int SCRIPTS =
      CJKBigramFilter.HAN
          | CJKBigramFilter.HIRAGANA
          | CJKBigramFilter.KATAKANA
          | CJKBigramFilter.HANGUL;

  /** For the index and for highlights. */
  static final Analyzer STEMS = new Words(/* stems= */ true, /* everyCharacter= */ true);

  /** A typing error is near the word that was meant, not its stem: "simulatoin", "simul". */
  static final Analyzer SPELLINGS = new Words(/* stems= */ false, /* everyCharacter= */ false);

  private static final Analyzer QUERY_STEMS =
      new Words(/* stems= */ true, /* everyCharacter= */ false);

  private final boolean stems;
  private final boolean everyCharacter;

  private Words(boolean stems, boolean everyCharacter) {
    this.stems = stems;
    this.everyCharacter = everyCharacter;
  }

  /** Each word once. Those like "the" count only where there are no others. */
  static List<String> ofQuery(String query) throws IOException {
    Set<String> all = new LinkedHashSet<>(cut(SPELLINGS, query));
    List<String> telling =
        all.stream()
            .filter(word -> !EnglishAnalyzer.ENGLISH_STOP_WORDS_SET.contains(word))
            .toList();
    return telling.isEmpty() ? List.copyOf(all) : telling;
  }

  static String stem(String spelling) throws IOException {
    List<String> stems = cut(QUERY_STEMS, spelling);
    return stems.size() == 1 ? stems.get(0) : spelling;
  }

  private static List<String> cut(Analyzer analyzer, String text) throws IOException {
    List<String> words = new ArrayList<>();
    try (TokenStream tokens = analyzer.tokenStream("", text)) {
      CharTermAttribute word = tokens.addAttribute(CharTermAttribute.class);
      tokens.reset();
      while (tokens.incrementToken()) {
        words.add(word.toString());
      }
      tokens.end();
    }
    return words;
  }

  @Override
  protected Reader initReader(String field, Reader text) {
    return new MappingCharFilter(PLAIN, text);
  }

  @Override
  protected TokenStreamComponents createComponents(String field) {
    Tokenizer source = new StandardTokenizer();
    TokenStream words = new LowerCaseFilter(new CJKWidthFilter(source));
    words = new CJKBigramFilter(words, SCRIPTS, everyCharacter);
    words = new ASCIIFoldingFilter(new EnglishPossessiveFilter(words));
    return new TokenStreamComponents(source, stems ? new PorterStemFilter(words) : words);
  }

  /** Unicode takes "title:galaxy" and "dark_matter" for one word, and may write an accent apart. */
  private static NormalizeCharMap plainCharacters() {
    NormalizeCharMap.Builder map = new NormalizeCharMap.Builder();
    List.of(":", "：", ".", "_").forEach(joiner -> map.add(joiner, " "));
    for (char accent = 0x300; accent <= 0x36f; accent++) {
      map.add(String.valueOf(accent), "");
    }
    return map.build();
  }
}
