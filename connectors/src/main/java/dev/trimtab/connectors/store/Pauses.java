package dev.trimtab.connectors.store;

/** The one row that holds the pause. */
public final class Pauses {
  private final Sql sql;

  Pauses(Sql sql) {
    this.sql = sql;
  }

  public Pause current() {
    return sql.find(Pause.class, "select * from trimtab_pause").orElseThrow();
  }

  public void set(Pause pause) {
    sql.update(
        "update trimtab_pause set mode = ?, actor = ?, reason = ?, changed_at = ?",
        pause.mode(),
        pause.actor(),
        pause.reason(),
        pause.changedAt());
  }
}
