package dev.trimtab.connectors.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;

/** Finds what a word may have been meant as, among the words that the viewer may read. */
record Typos(IndexReader reader, Sight sight) {
  private static final int SHORTEST_WITH_ONE = 4;
  private static final int SHORTEST_WITH_TWO = 8;
  private static final int LONGEST = 30;

  /** The stems to look for: its own, then those one typing error away, then those two away. */
  List<Set<String>> readings(String word) throws IOException {
    List<Set<String>> readings = new ArrayList<>(List.of(Set.of(Words.stem(word))));
    int[] letters = word.codePoints().toArray();
    // 2026 is no misspelling of 2027.
    if (letters.length > LONGEST || word.codePoints().anyMatch(Character::isDigit)) {
      return readings;
    }
    if (letters.length >= SHORTEST_WITH_ONE) {
      readings.add(stems(new LevenshteinAutomata(word, true).toAutomaton(1)));
    }
    if (letters.length >= SHORTEST_WITH_TWO) {
      // With the first letter free too, this would walk most of the vocabulary.
      String first = Character.toString(letters[0]);
      String rest = word.substring(first.length());
      readings.add(stems(new LevenshteinAutomata(rest, true).toAutomaton(2, first)));
    }
    for (int errors = 1; errors < readings.size(); errors++) {
      readings.subList(0, errors).forEach(readings.get(errors)::removeAll);
    }
    return readings;
  }

  private Set<String> stems(Automaton near) throws IOException {
    CompiledAutomaton compiled = new CompiledAutomaton(near, true, false);
    Set<String> stems = new HashSet<>();
    // All other sections share the title's field of spellings.
    for (Section section : List.of(Section.TITLE, Section.REVIEWS)) {
      for (LeafReaderContext leaf : reader.leaves()) {
        TermsEnum spellings =
            compiled.getTermsEnum(Terms.getTerms(leaf.reader(), section.spellings()));
        PostingsEnum postings = null;
        while (spellings.next() != null) {
          postings = spellings.postings(postings, PostingsEnum.NONE);
          if (anyIn(sight.of(section), postings, leaf)) {
            stems.add(Words.stem(spellings.term().utf8ToString()));
          }
        }
      }
    }
    return stems;
  }

  private static boolean anyIn(FixedBitSet seen, PostingsEnum postings, LeafReaderContext leaf)
      throws IOException {
    while (postings.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
      if (seen.get(leaf.docBase + postings.docID())) {
        return true;
      }
    }
    return false;
  }
}
