package dev.trimtab.connectors.store;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One row for each cluster and model. Take {@link Store.Turn#PROPOSE} before adding one. */
public final class StoredModels {
  private static final String WITHOUT_WEIGHTS =
      "select cluster, name, version, backtest, trained_at, check_at from trimtab_model";

  private final Sql sql;

  StoredModels(Sql sql) {
    this.sql = sql;
  }

  public void add(String cluster, String name, Instant checkAt) {
    sql.update(
        "insert into trimtab_model (cluster, name, check_at) values (?, ?, ?)",
        cluster,
        name,
        checkAt);
  }

  public Optional<StoredModel> find(String cluster, String name) {
    return sql.find(
        StoredModel.class, WITHOUT_WEIGHTS + " where cluster = ? and name = ?", cluster, name);
  }

  public List<StoredModel> all() {
    return sql.list(StoredModel.class, WITHOUT_WEIGHTS + " order by cluster, name");
  }

  /** As JSON; empty if that version has been replaced meanwhile. */
  public Optional<String> weights(StoredModel model) {
    return sql.find(
        String.class,
        "select weights from trimtab_model where cluster = ? and name = ? and version = ?",
        model.cluster(),
        model.name(),
        model.version());
  }

  /** Returns false if another training has replaced that version meanwhile. */
  public boolean replace(StoredModel model, String weights, String backtest, Instant trainedAt) {
    return sql.update(
        "update trimtab_model set version = version + 1, weights = ?, backtest = ?, trained_at = ?"
            + " where cluster = ? and name = ? and version = ?",
        weights,
        backtest,
        trainedAt,
        model.cluster(),
        model.name(),
        model.version());
  }

  /** Returns false if another node has done so meanwhile. */
  public boolean postponeCheck(StoredModel model, Instant until) {
    return sql.update(
        "update trimtab_model set check_at = ? where cluster = ? and name = ? and check_at = ?",
        until,
        model.cluster(),
        model.name(),
        model.checkAt());
  }
}
