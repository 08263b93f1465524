package dev.trimtab.connectors.store;

import java.util.List;

/** The files for which a run has been started. */
public final class WatchedFiles {
  private final Sql sql;

  WatchedFiles(Sql sql) {
    this.sql = sql;
  }

  /** All whose path begins with this text. */
  public List<WatchedFile> under(String prefix) {
    return sql.list(
        WatchedFile.class,
        "select * from trimtab_watched_file where position(? in path) = 1",
        prefix);
  }

  /** Records the files, unless any is recorded as it is already. Take the turn to watch first. */
  public boolean claim(List<WatchedFile> files) {
    if (files.isEmpty() || files.stream().anyMatch(this::has)) {
      return false;
    }
    for (WatchedFile file : files) {
      sql.update("delete from trimtab_watched_file where path = ?", file.path());
      sql.update(
          "insert into trimtab_watched_file (path, bytes, modified_ms) values (?, ?, ?)",
          file.path(),
          file.bytes(),
          file.modifiedMs());
    }
    return true;
  }

  public boolean has(WatchedFile file) {
    return sql.list(
            WatchedFile.class, "select * from trimtab_watched_file where path = ?", file.path())
        .contains(file);
  }
}
