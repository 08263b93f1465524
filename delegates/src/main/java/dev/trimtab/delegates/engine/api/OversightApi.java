package dev.trimtab.delegates.engine.api;

import dev.trimtab.algorithms.forecast.Backtest;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.LedgerEntry;
import dev.trimtab.connectors.store.Pause;
import dev.trimtab.connectors.store.PlanFilter;
import dev.trimtab.connectors.store.TargetReason;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.execution.PauseSwitch;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** What only operators and admins see and do. */
@RestController
@Tag(name = "Oversight")
final class OversightApi {
  private static final int LONGEST_REASON = 2000;

  /** The pause. While it is {@code tripped}, failed changes are still undone. */
  record PauseView(
      boolean paused, boolean tripped, String actor, String reason, Instant changedAt) {}

  /** A forecasting model. Version 0 is one that is yet to be trained. Times are the cluster's. */
  record ModelView(
      String cluster,
      String name,
      int version,
      Optional<Backtest> backtest,
      Optional<Instant> trainedAt) {}

  private final Loop loop;
  private final Callers callers;

  OversightApi(Loops loops, Callers callers) {
    this.loop = loops.independent();
    this.callers = callers;
  }

  @Operation(summary = "Who did what, with promised and realised savings, newest first")
  @GetMapping("/api/ledger")
  List<LedgerEntry> ledger(
      @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
      @RequestParam(defaultValue = "0") int offset) {
    callers.overseer();
    return loop.store().ledger().list(Optional.empty(), Paging.page(limit, offset));
  }

  @Operation(summary = "Why each target was last left alone, newest first")
  @GetMapping("/api/reasons")
  List<TargetReason> reasons(
      @RequestParam Optional<String> cluster,
      @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
      @RequestParam(defaultValue = "0") int offset) {
    callers.overseer();
    return loop.store()
        .reasons()
        .list(cluster.filter(name -> !name.isBlank()), Paging.page(limit, offset));
  }

  @Operation(summary = "The stored forecasting models, each with its backtest")
  @GetMapping("/api/models")
  List<ModelView> models(
      @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
      @RequestParam(defaultValue = "0") int offset) {
    callers.overseer();
    return Paging.of(loop.store().models().all().stream(), limit, offset)
        .map(
            m ->
                new ModelView(
                    m.cluster(),
                    m.name(),
                    m.version(),
                    m.backtest().map(json -> Json.read(json, Backtest.class)),
                    m.trainedAt()))
        .toList();
  }

  @Operation(
      summary = "Whether applying is paused, and why",
      description = "Also for those who may see any plan, since it holds theirs up.")
  @GetMapping("/api/pause")
  PauseView pauseState() {
    Caller caller = callers.require();
    PlanFilter theirs =
        new PlanFilter(
            Optional.empty(),
            Optional.empty(),
            Optional.of(new PlanFilter.Party(caller.name(), caller.groups())));
    if (loop.store().plans().list(theirs, Paging.page(1, 0)).isEmpty()) {
      callers.overseer();
    }
    Pause pause = new PauseSwitch(loop).current();
    return new PauseView(
        pause.isOn(),
        pause.mode() == Pause.Mode.TRIPPED,
        pause.actor(),
        pause.reason(),
        pause.changedAt());
  }

  @Operation(summary = "Stop all applying at once")
  @PutMapping("/api/pause")
  PauseView pause(@RequestParam(defaultValue = "") String reason) {
    new PauseSwitch(loop)
        .pause(callers.overseer().name(), Options.checked("The reason", reason, LONGEST_REASON));
    return pauseState();
  }

  @Operation(summary = "Go on applying")
  @DeleteMapping("/api/pause")
  PauseView resume() {
    new PauseSwitch(loop).resume(callers.overseer().name());
    return pauseState();
  }
}
