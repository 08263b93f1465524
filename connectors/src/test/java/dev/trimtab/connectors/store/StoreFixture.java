package dev.trimtab.connectors.store;

import dev.trimtab.algorithms.plan.Evidence;
import dev.trimtab.algorithms.plan.Saving;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;

/** A migrated store beside someone else's table, and plans to put in it. */
abstract class StoreFixture {
  static final Instant NOW = Instant.parse("2026-10-25T00:30:00Z");
  static final Scope SCOPE = new Scope("resize", "prod", "namespace=shop");
  static final Saving CORES = new Saving("CPU", 1.5, "cores", "before", Saving.Basis.MODELLED);

  final DataSource database;
  final Store store;

  StoreFixture(DataSource empty) {
    database = empty;
    Jdbi.create(database)
        .useHandle(handle -> handle.execute("create table someone_elses (id int)"));
    Store.migrate(database);
    store = Store.independent(database);
  }

  Plan plan(String requester, Scope scope, int actions) {
    return plan(requester, scope, actions, Optional.empty());
  }

  Plan plan(String requester, Scope scope, int actions, Optional<String> standingId) {
    List<PlannedAction> planned =
        IntStream.rangeClosed(1, actions)
            .mapToObj(
                n ->
                    new PlannedAction(
                        n,
                        n,
                        List.of(),
                        "t" + n,
                        "1",
                        "2",
                        "1",
                        "2",
                        "Why.",
                        false,
                        Optional.empty(),
                        List.of(),
                        Evidence.NONE))
            .toList();
    return store
        .plans()
        .add(
            new Draft(
                origin(requester, scope), standingId, false, "Resize", planned, List.of(), NOW),
            NOW);
  }

  static Origin origin(String requester, Scope scope) {
    return new Origin(
        "run",
        requester,
        scope,
        Optional.of("shop"),
        "vpa",
        true,
        Optional.empty(),
        NOW,
        1800,
        Optional.of("auto"));
  }

  static List<Boolean> together(Callable<Boolean> work) throws Exception {
    int writers = 6;
    ExecutorService threads = Executors.newFixedThreadPool(writers);
    try {
      List<Boolean> results = new ArrayList<>();
      for (Future<Boolean> result : threads.invokeAll(Collections.nCopies(writers, work))) {
        results.add(result.get());
      }
      return results;
    } finally {
      threads.shutdown();
    }
  }
}
