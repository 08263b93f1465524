package dev.trimtab.connectors.store;

import static dev.trimtab.connectors.store.Sql.row;

import dev.trimtab.algorithms.plan.Attachment;
import dev.trimtab.algorithms.plan.Overview;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What plans show as a whole. Each is written once, with its plan, and goes with it. */
public final class Overviews {
  private final Sql sql;

  Overviews(Sql sql) {
    this.sql = sql;
  }

  public void add(String planId, Overview overview) {
    if (overview.equals(Overview.NONE)) {
      return;
    }
    List<Attachment> files = overview.attachments();
    sql.update(
        "insert into trimtab_overview (plan_id, content) values (?, ?)",
        planId,
        Json.write(overview.with(List.of())));
    sql.batch(
        "insert into trimtab_attachment (plan_id, position, digest, content) values (?, ?, ?, ?)",
        IntStream.range(0, files.size()).boxed().toList(),
        i -> row(planId, i, files.get(i).digest(), Json.write(files.get(i))));
  }

  public Overview of(String planId) {
    return content(planId)
        .map(json -> Json.read(json, Overview.class).with(attachments(planId)))
        .orElse(Overview.NONE);
  }

  public List<Attachment> attachments(String planId) {
    return files(planId).stream().map(json -> Json.read(json, Attachment.class)).toList();
  }

  /** The text that has this {@link Attachment#digest}, while any plan with it is kept. */
  public Optional<String> attachedText(String digest) {
    return sql.find(
            String.class, "select content from trimtab_attachment where digest = ? limit 1", digest)
        .map(json -> Json.read(json, Attachment.class))
        .filter(file -> file.digest().equals(digest))
        .map(Attachment::text);
  }

  /** A plan's overview and files exactly as they were written, for an approval to be bound to. */
  public List<String> asStored(String planId) {
    return Stream.concat(content(planId).stream(), files(planId).stream()).toList();
  }

  private Optional<String> content(String planId) {
    return sql.find(String.class, "select content from trimtab_overview where plan_id = ?", planId);
  }

  private List<String> files(String planId) {
    return sql.list(
        String.class,
        "select content from trimtab_attachment where plan_id = ? order by position",
        planId);
  }
}
