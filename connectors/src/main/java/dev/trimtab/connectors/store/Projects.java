package dev.trimtab.connectors.store;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectChanges;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;

/** Projects, their files, and the order in which they changed. */
public final class Projects implements ProjectChanges.Source {
  private static final int BATCH = 500;

  /** Public, as Jdbi makes it. */
  public record Row(String id, long revision, Optional<String> document) {}

  private final Sql sql;

  Projects(Sql sql) {
    this.sql = sql;
  }

  public void add(Project project) {
    revise(
        revision ->
            sql.update(
                "insert into trimtab_project (id, revision, document) values (?, ?, ?)",
                project.id(),
                revision,
                Json.write(project)));
  }

  public Optional<Project> find(String id) {
    return sql.find(
            String.class,
            "select document from trimtab_project where id = ? and document is not null",
            id)
        .map(Projects::read);
  }

  /**
   * Changes a project as it stands once every earlier change has committed. The change may refuse
   * by throwing. Returns the result, or nothing if there is no such project.
   */
  public Optional<Project> change(String id, UnaryOperator<Project> change) {
    return revise(
        revision -> {
          Optional<Project> changed = find(id).map(change);
          changed.ifPresent(
              project ->
                  sql.update(
                      "update trimtab_project set revision = ?, document = ? where id = ?",
                      revision,
                      Json.write(project),
                      id));
          return changed;
        });
  }

  /** Leaves nothing but its id. */
  public void delete(String id) {
    revise(
        revision -> {
          sql.update("delete from trimtab_project_file where project_id = ?", id);
          return sql.update(
              "update trimtab_project set revision = ?, document = null where id = ?",
              revision,
              id);
        });
  }

  @Override
  public ProjectChanges since(long revision) {
    List<Row> rows =
        sql.list(
            Row.class,
            "select id, revision, document from trimtab_project where revision > ?"
                + " order by revision limit ?",
            revision,
            BATCH);
    return new ProjectChanges(
        rows.isEmpty() ? revision : rows.get(rows.size() - 1).revision(),
        rows.stream().flatMap(row -> row.document().stream()).map(Projects::read).toList(),
        rows.stream().filter(row -> row.document().isEmpty()).map(Row::id).toList());
  }

  /** Call it inside the {@link #change} that lists the attachment. */
  public void addFile(String projectId, String id, byte[] content) {
    sql.update(
        "insert into trimtab_project_file (id, project_id, content) values (?, ?, ?)",
        id,
        projectId,
        content);
  }

  public Optional<byte[]> file(String id) {
    return sql.find(ByteBuffer.class, "select content from trimtab_project_file where id = ?", id)
        .map(ByteBuffer::array);
  }

  public void deleteFile(String id) {
    sql.update("delete from trimtab_project_file where id = ?", id);
  }

  /** The counter's row stays locked until the commit, so no reader sees 8 before 7. */
  private <T> T revise(LongFunction<T> work) {
    return sql.jdbi()
        .inTransaction(
            handle -> {
              sql.update("update trimtab_project_revision set revision = revision + 1");
              return work.apply(
                  sql.find(Long.class, "select revision from trimtab_project_revision")
                      .orElseThrow());
            });
  }

  private static Project read(String document) {
    return Json.read(document, Project.class);
  }
}
