package dev.trimtab.connectors.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.LongHeap;

/**
 * The scores of one search. Each word adds its rarity times the weight of the best section that has
 * it.
 *
 * <p>Lucene's own scores take rarity from the whole index. That counts replaced documents until
 * they are merged away, so nodes would disagree, and hidden ones, so the order would tell of their
 * words.
 */
final class Ranking {
  /** A worse spelling in a title (10 x 0.3) stays below a better one in a review (4). */
  private static final double WORSE_SPELLING = 0.3;

  /** For a word that nobody wrote as it was typed. */
  private static final double GUESSED = 0.7;

  private static final int POINTS = 1000;

  private final Snapshot snapshot;
  private final Sight sight;
  private final int[] scores;
  private final FixedBitSet matched;
  private final Set<String> stems = new HashSet<>();
  private final Map<Section, FixedBitSet> matchedIn = new EnumMap<>(Section.class);

  Ranking(Snapshot snapshot, Sight sight, String query) throws IOException {
    this.snapshot = snapshot;
    this.sight = sight;
    scores = new int[snapshot.reader().maxDoc()];
    matched = query.isBlank() ? sight.shown().clone() : snapshot.none();
    Typos typos = new Typos(snapshot.reader(), sight);
    Set<String> asked = new HashSet<>();
    for (String word : Words.ofQuery(query)) {
      if (asked.add(Words.stem(word))) {
        add(typos.readings(word));
      }
    }
  }

  /** All that were looked for. */
  Set<String> stems() {
    return stems;
  }

  /** False too where the viewer may not read that section. */
  boolean matches(int document, Section section) {
    FixedBitSet documents = matchedIn.get(section);
    return documents != null && documents.get(document);
  }

  /** The places in the snapshot of the best matches, in order. Of equals the newest is first. */
  int[] best(FixedBitSet among, int most) {
    FixedBitSet candidates = matched.clone();
    candidates.and(among);
    int wanted = Math.min(most, candidates.cardinality());
    if (wanted == 0) {
      return new int[0];
    }
    LongHeap best = new LongHeap(wanted);
    int toBeat = -1;
    for (int place = 0; place < snapshot.size(); place++) {
      int document = snapshot.documentAt(place);
      if (scores[document] > toBeat && candidates.get(document)) {
        best.insertWithOverflow(((long) scores[document] << 32) | (Integer.MAX_VALUE - place));
        toBeat = best.size() < wanted ? -1 : (int) (best.top() >> 32);
      }
    }
    int[] places = new int[wanted];
    for (int rank = wanted - 1; rank >= 0; rank--) {
      places[rank] = Integer.MAX_VALUE - (int) best.pop();
    }
    return places;
  }

  /** The documents in which a word counts with this section's weight. */
  private record Credit(Section section, FixedBitSet documents) {}

  private void add(List<Set<String>> readings) throws IOException {
    FixedBitSet found = snapshot.none();
    double closeness = 1;
    for (Set<String> reading : readings) {
      stems.addAll(reading);
      List<Credit> credits = reading.isEmpty() ? List.of() : find(reading, found);
      // Better spellings are counted in, so a misspelling gains nothing by being rare.
      int count = found.cardinality();
      double worth = POINTS * closeness * rarity(count);
      for (Credit credit : credits) {
        award(credit.documents(), (int) Math.ceil(worth * credit.section().weight()));
      }
      closeness *= count == 0 ? GUESSED : WORSE_SPELLING;
    }
    matched.or(found);
  }

  private List<Credit> find(Set<String> reading, FixedBitSet found) throws IOException {
    List<Credit> credits = new ArrayList<>();
    for (Section section : Section.values()) {
      FixedBitSet documents = snapshot.having(section.label(), reading);
      documents.and(sight.of(section));
      matchedIn.computeIfAbsent(section, first -> snapshot.none()).or(documents);
      documents.andNot(found);
      found.or(documents);
      credits.add(new Credit(section, documents));
    }
    return credits;
  }

  /** As in BM25: of 1,000 projects, a word in 1 has 6.5, in 100 has 2.3, and in 900 has 0.1. */
  private double rarity(int projects) {
    return Math.log1p((sight.shown().cardinality() - projects + 0.5) / (projects + 0.5));
  }

  private void award(FixedBitSet documents, int points) {
    BitSetIterator each = new BitSetIterator(documents, 0);
    for (int next = each.nextDoc(); next != DocIdSetIterator.NO_MORE_DOCS; next = each.nextDoc()) {
      scores[next] += points;
    }
  }
}
