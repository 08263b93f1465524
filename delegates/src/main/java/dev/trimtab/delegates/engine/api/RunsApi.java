package dev.trimtab.delegates.engine.api;

import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.Stores;
import dev.trimtab.delegates.engine.runs.RunBoard;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.async.DeferredResult;

/** Runs, for those who started them or oversee them. */
@RestController
@Tag(name = "Runs")
final class RunsApi implements AutoCloseable {
  private static final int LONGEST_WAIT_SECONDS = 600;
  private static final long LOOK_MILLIS = 200;

  private final Store store;
  private final RunBoard board;
  private final Callers callers;

  /** Waiting callers hold no request thread, so they cannot crowd out an approver. */
  private final ScheduledExecutorService watcher =
      Executors.newSingleThreadScheduledExecutor(
          new CustomizableThreadFactory("trimtab-run-watch-"));

  RunsApi(Stores stores, RunBoard board, Callers callers) {
    this.store = stores.independent();
    this.board = board;
    this.callers = callers;
  }

  @Operation(
      summary = "One run",
      description =
          "Waits up to `wait` seconds: with `until=ended` for its end, with `until=waiting` also"
              + " for it to wait for someone, and otherwise for its end or someone new.")
  @GetMapping("/api/runs/{id}")
  DeferredResult<RunStatus> run(
      @PathVariable String id,
      @RequestParam(defaultValue = "0") int wait,
      @RequestParam(defaultValue = "") String until) {
    return await(visible(store.runs().find(id)), wait, until);
  }

  @Operation(summary = "The run that was started with a business key")
  @GetMapping("/api/runs")
  DeferredResult<RunStatus> runByKey(
      @RequestParam String businessKey,
      @RequestParam(defaultValue = "0") int wait,
      @RequestParam(defaultValue = "") String until) {
    return await(visible(store.runs().withBusinessKey(businessKey)), wait, until);
  }

  @Operation(
      summary = "Cancel a run",
      description = "What it has applied stays; revert-plan takes that back.")
  @DeleteMapping("/api/runs/{id}")
  RunStatus cancel(@PathVariable String id) {
    Run run = visible(store.runs().find(id));
    Caller caller = callers.require();
    return callers.asTrimtab(
        () -> {
          board.cancel(run, caller);
          return board.status(id);
        });
  }

  @Override
  public void close() {
    watcher.shutdown();
  }

  private DeferredResult<RunStatus> await(Run run, int seconds, String until) {
    if (seconds < 0 || seconds > LONGEST_WAIT_SECONDS) {
      throw Refusal.invalid("wait must be from 0 to " + LONGEST_WAIT_SECONDS + " seconds.");
    }
    Supplier<RunStatus> status = () -> callers.asTrimtab(() -> board.status(run.id()));
    RunStatus first = status.get();
    DeferredResult<RunStatus> answer =
        new DeferredResult<>(TimeUnit.SECONDS.toMillis(seconds), status);
    Optional<String> goal =
        new Options(Map.of("until", until)).choice("until", List.of("waiting", "ended"));
    Optional<String> known = goal.isPresent() ? Optional.empty() : first.waitingFor();
    Predicate<RunStatus> reached =
        now ->
            now.endedAt().isPresent()
                || (!goal.equals(Optional.of("ended"))
                    && now.waitingFor().isPresent()
                    && !now.waitingFor().equals(known));
    if (seconds == 0 || reached.test(first)) {
      answer.setResult(first);
      return answer;
    }
    Runnable look =
        () -> {
          RunStatus now = status.get();
          if (reached.test(now)) {
            answer.setResult(now);
          }
        };
    ScheduledFuture<?> looks =
        watcher.scheduleWithFixedDelay(look, LOOK_MILLIS, LOOK_MILLIS, TimeUnit.MILLISECONDS);
    answer.onCompletion(() -> looks.cancel(false));
    return answer;
  }

  private Run visible(Optional<Run> run) {
    return run.filter(callers.require()::maySee)
        .orElseThrow(() -> Refusal.unknown("There is no such run, or it is not yours to see."));
  }
}
