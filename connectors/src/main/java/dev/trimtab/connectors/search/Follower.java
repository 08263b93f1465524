package dev.trimtab.connectors.search;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectChanges;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.ByteBuffersDirectory;

/**
 * Keeps an index level with the database. It is all on the heap and has no threads, so nothing
 * needs closing, and a search keeps its snapshot for as long as it likes.
 */
final class Follower {
  private final ProjectChanges.Source source;
  private final Map<String, Project> projects = new HashMap<>();
  private final IndexWriter writer;
  private long revision;
  private long shownRevision;
  private Snapshot snapshot;

  Follower(ProjectChanges.Source source) throws IOException {
    this.source = source;
    writer =
        new IndexWriter(
            new ByteBuffersDirectory(),
            new IndexWriterConfig(Documents.analyzer())
                .setUseCompoundFile(false)
                .setMergeScheduler(new SerialMergeScheduler()));
    writer.commit();
    snapshot = new Snapshot(DirectoryReader.open(writer.getDirectory()), projects);
  }

  /** Lucene gives up for good after some errors, such as running out of memory. */
  boolean isBroken() {
    return !writer.isOpen();
  }

  /** Has every change that committed before the call. After a failure it goes on where it was. */
  Snapshot caughtUp() throws IOException {
    for (ProjectChanges changes = source.since(revision);
        changes.revision() != revision;
        changes = source.since(revision)) {
      apply(changes);
      revision = changes.revision();
    }
    if (shownRevision != revision) {
      if (shownRevision == 0) {
        // Each segment has a vocabulary of its own to walk for typing errors.
        writer.forceMerge(1);
      }
      writer.commit();
      DirectoryReader old = snapshot.reader();
      snapshot =
          new Snapshot(
              Objects.requireNonNullElse(DirectoryReader.openIfChanged(old), old), projects);
      shownRevision = revision;
    }
    return snapshot;
  }

  private void apply(ProjectChanges changes) throws IOException {
    for (Project project : changes.changed()) {
      Project old = projects.get(project.id());
      // Use is sampled for every active project every few minutes, and is not indexed.
      if (old == null || !project.grant().map(old::withGrant).orElse(old).equals(project)) {
        writer.updateDocument(new Term(Documents.ID, project.id()), Documents.of(project));
      }
      projects.put(project.id(), project);
    }
    for (String id : changes.deletedIds()) {
      writer.deleteDocuments(new Term(Documents.ID, id));
      projects.remove(id);
    }
  }
}
