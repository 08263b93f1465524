package dev.trimtab.delegates.engine.api;

import dev.trimtab.connectors.store.Activity;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.Stores;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.loop.Caller;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Completes a plan's id, so that a client need not read every plan to do it. */
@RestController
@Tag(name = "Plans")
public final class PlanIdsApi {
  private static final int MOST = 10;

  private final Store store;
  private final Activity activity;
  private final Callers callers;

  PlanIdsApi(Stores stores, Callers callers) {
    this.store = stores.independent();
    this.activity = new Activity(stores.ownPool());
    this.callers = callers;
  }

  @Operation(summary = "Up to ten ids that start so, of the plans that you may see")
  @GetMapping("/api/plan-ids")
  List<String> planIds(@RequestParam String prefix) {
    Caller caller = callers.require();
    return activity.planIdsStarting(prefix).stream()
        .flatMap(id -> store.plans().find(id).stream())
        .filter(caller::maySee)
        .limit(MOST)
        .map(Plan::id)
        .toList();
  }
}
