package dev.trimtab.connectors.search;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectChanges;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Viewer;
import dev.trimtab.connectors.store.Page;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * One node's index of the projects. It is built at its first use, and catches up with the database
 * before every answer. A query is plain words, of which any may match; a blank one matches all.
 */
public final class ProjectIndex {
  private final ProjectChanges.Source source;
  private @Nullable Follower follower;

  public ProjectIndex(ProjectChanges.Source source) {
    this.source = source;
  }

  /** Does ahead of time what the next search would wait for. */
  public void catchUp() {
    ask(Snapshot::size);
  }

  /** Among what the viewer may read, and the exhibits of others. */
  public List<Hit> search(Viewer viewer, String query, Conditions conditions, Page page) {
    return ask(
        snapshot -> {
          FixedBitSet read = snapshot.having(Documents.READER, viewer.keys());
          FixedBitSet others = exhibits(snapshot);
          others.andNot(read);
          FixedBitSet allowed = snapshot.meeting(Documents.closed(conditions, viewer), read);
          if (admitExhibits(conditions)) {
            allowed.or(others);
          }
          FixedBitSet shown = read.clone();
          shown.or(others);
          allowed = snapshot.meeting(Documents.open(conditions), allowed);
          return hits(snapshot, new Sight(read, shown), query, allowed, page);
        });
  }

  /** Among the exhibits. It is the same for everyone. */
  public List<Hit> showcase(String query, Optional<String> field, Page page) {
    Conditions conditions = Conditions.of(field, Optional.empty(), Optional.empty());
    return ask(
        snapshot -> {
          Sight sight = new Sight(snapshot.none(), exhibits(snapshot));
          FixedBitSet allowed = snapshot.meeting(Documents.open(conditions), sight.shown());
          return hits(snapshot, sight, query, allowed, page);
        });
  }

  /** All that the viewer may read in full, the newest first. */
  public List<Project> readBy(Viewer viewer, Conditions conditions) {
    return ask(
        snapshot -> {
          FixedBitSet read = snapshot.having(Documents.READER, viewer.keys());
          FixedBitSet allowed =
              snapshot.meeting(
                  Documents.open(conditions),
                  snapshot.meeting(Documents.closed(conditions, viewer), read));
          return among(snapshot, allowed).toList();
        });
  }

  /** The fields of what the viewer may read, and of the exhibits. */
  public List<String> fields(Viewer viewer) {
    return ask(
        snapshot -> {
          FixedBitSet shown = snapshot.having(Documents.READER, viewer.keys());
          shown.or(exhibits(snapshot));
          return among(snapshot, shown)
              .map(project -> project.application().field())
              .filter(field -> !field.isEmpty())
              .distinct()
              .sorted()
              .toList();
        });
  }

  private static Stream<Project> among(Snapshot snapshot, FixedBitSet documents) {
    return IntStream.range(0, snapshot.size())
        .filter(place -> documents.get(snapshot.documentAt(place)))
        .mapToObj(snapshot::projectAt);
  }

  /** An exhibit counts as finished, and has no mentor or applicant. */
  private static boolean admitExhibits(Conditions conditions) {
    return conditions.state().orElse(ProjectState.FINISHED) == ProjectState.FINISHED
        && conditions.mentor().isEmpty()
        && !conditions.mine();
  }

  private static FixedBitSet exhibits(Snapshot snapshot) throws IOException {
    return snapshot.having(Documents.EXHIBITED.field(), Set.of(Documents.EXHIBITED.text()));
  }

  private static List<Hit> hits(
      Snapshot snapshot, Sight sight, String query, FixedBitSet allowed, Page page)
      throws IOException {
    Ranking ranking = new Ranking(snapshot, sight, query);
    int[] places =
        ranking.best(allowed, (int) Math.min(snapshot.size(), (long) page.offset() + page.limit()));
    Passages passages = new Passages(ranking.stems());
    List<Hit> hits = new ArrayList<>();
    for (int rank = page.offset(); rank < places.length; rank++) {
      int document = snapshot.documentAt(places[rank]);
      Project project = snapshot.projectAt(places[rank]);
      List<Highlight> highlights = new ArrayList<>();
      for (Section section : Section.values()) {
        if (ranking.matches(document, section)) {
          highlights.add(passages.of(section, section.of(project)));
        }
      }
      hits.add(new Hit(project, sight.read().get(document), highlights));
    }
    return hits;
  }

  private interface Question<T> {
    T of(Snapshot snapshot) throws IOException;
  }

  private <T> T ask(Question<T> question) {
    try {
      return question.of(caughtUp());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized Snapshot caughtUp() throws IOException {
    if (follower == null || follower.isBroken()) {
      follower = new Follower(source);
    }
    return follower.caughtUp();
  }
}
