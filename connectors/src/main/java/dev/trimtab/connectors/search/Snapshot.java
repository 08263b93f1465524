package dev.trimtab.connectors.search;

import dev.trimtab.algorithms.projects.Project;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/** The index at one revision, with each document's project. It answers in sets of documents. */
final class Snapshot {
  /** A project, and its document's number. */
  record Entry(int document, Project project) {}

  private static final Comparator<Project> NEWEST_FIRST =
      Comparator.comparing(Project::created).reversed().thenComparing(Project::id);

  private final DirectoryReader reader;
  private final IndexSearcher searcher;
  private final FixedBitSet live;
  private final List<Entry> newestFirst = new ArrayList<>();
  private final int[] documents;

  Snapshot(DirectoryReader reader, Map<String, Project> projects) throws IOException {
    this.reader = reader;
    searcher = new IndexSearcher(reader);
    searcher.setQueryCache(null);
    live = new FixedBitSet(reader.maxDoc());
    for (LeafReaderContext leaf : reader.leaves()) {
      Bits kept = leaf.reader().getLiveDocs();
      BinaryDocValues ids = DocValues.getBinary(leaf.reader(), Documents.ID);
      while (ids.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
        Project project = projects.get(ids.binaryValue().utf8ToString());
        if (project != null && (kept == null || kept.get(ids.docID()))) {
          live.set(leaf.docBase + ids.docID());
          newestFirst.add(new Entry(leaf.docBase + ids.docID(), project));
        }
      }
    }
    newestFirst.sort(Comparator.comparing(Entry::project, NEWEST_FIRST));
    documents = newestFirst.stream().mapToInt(Entry::document).toArray();
  }

  DirectoryReader reader() {
    return reader;
  }

  int size() {
    return documents.length;
  }

  /** Place 0 is the newest project's. */
  int documentAt(int place) {
    return documents[place];
  }

  Project projectAt(int place) {
    return newestFirst.get(place).project();
  }

  FixedBitSet none() {
    return new FixedBitSet(reader.maxDoc());
  }

  /** Those that have any of the terms. */
  FixedBitSet having(String field, Collection<String> terms) throws IOException {
    FixedBitSet found = none();
    for (LeafReaderContext leaf : reader.leaves()) {
      TermsEnum known = Terms.getTerms(leaf.reader(), field).iterator();
      PostingsEnum postings = null;
      for (String term : terms) {
        if (known.seekExact(new BytesRef(term))) {
          postings = known.postings(postings, PostingsEnum.NONE);
          add(postings, leaf, found);
        }
      }
    }
    found.and(live);
    return found;
  }

  /** Those among some that meet all of the conditions. */
  FixedBitSet meeting(List<Query> conditions, FixedBitSet among) throws IOException {
    FixedBitSet left = among.clone();
    for (Query condition : conditions) {
      Weight weight =
          searcher.createWeight(searcher.rewrite(condition), ScoreMode.COMPLETE_NO_SCORES, 1);
      FixedBitSet found = none();
      for (LeafReaderContext leaf : reader.leaves()) {
        Scorer scorer = weight.scorer(leaf);
        if (scorer != null) {
          add(scorer.iterator(), leaf, found);
        }
      }
      left.and(found);
    }
    return left;
  }

  private static void add(DocIdSetIterator documents, LeafReaderContext leaf, FixedBitSet to)
      throws IOException {
    int first = leaf.docBase;
    for (int next = documents.nextDoc();
        next != DocIdSetIterator.NO_MORE_DOCS;
        next = documents.nextDoc()) {
      to.set(first + next);
    }
  }
}
