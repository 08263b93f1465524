package dev.trimtab.connectors.store;

import java.util.Optional;

/** One row for each schedule. Take {@link Store.Turn#PROPOSE} before changing one. */
public final class DueTimes {
  private final Sql sql;

  DueTimes(Sql sql) {
    this.sql = sql;
  }

  public Optional<DueTime> find(String name) {
    return sql.find(DueTime.class, "select * from trimtab_schedule where name = ?", name);
  }

  public void set(DueTime due) {
    sql.update("delete from trimtab_schedule where name = ?", due.name());
    sql.update(
        "insert into trimtab_schedule (name, timing, due_at) values (?, ?, ?)",
        due.name(),
        due.timing(),
        due.dueAt());
  }
}
