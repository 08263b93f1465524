package dev.trimtab.delegates.loop.execution;

import dev.trimtab.connectors.store.Pause;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Recorder;
import dev.trimtab.delegates.loop.notices.Announcer;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Stops all applying, on every node, by hand or after repeated failures. */
public record PauseSwitch(Loop loop) {
  private static final Duration FAILURE_WINDOW = Duration.ofHours(1);

  /** Among hundreds of changes a few meet a burst by chance, which is no sign of a fault. */
  private static final double LEAST_FAILED_SHARE = 0.1;

  public Pause current() {
    return loop.store().pauses().current();
  }

  /** No action starts after this returns. */
  public void pause(String actor, String reason) {
    set(Pause.Mode.MANUAL, actor, "paused", reason);
  }

  public void resume(String actor) {
    set(Pause.Mode.OFF, actor, "resumed", "");
  }

  /** What a plan that has to wait for this pause says. */
  public static String explain(Pause pause) {
    return "Paused by " + pause.actor() + (pause.reason().isBlank() ? "." : ": " + pause.reason());
  }

  /** Failures from before the last resume have been looked at, and do not count again. */
  void tripAfterRepeatedFailures() {
    Pause pause = current();
    Instant since = Collections.max(List.of(pause.changedAt(), loop.now().minus(FAILURE_WINDOW)));
    int failures = loop.store().journal().failuresSince(since);
    boolean common = failures >= LEAST_FAILED_SHARE * loop.store().journal().startsSince(since);
    if (!pause.isOn() && common && failures >= loop.apply().pauseAfterFailures()) {
      set(
          Pause.Mode.TRIPPED,
          Recorder.TRIMTAB,
          "pause-tripped",
          failures + " actions failed within an hour. Find out why, then resume.");
    }
  }

  private void set(Pause.Mode mode, String actor, String event, String reason) {
    Store store = loop.store();
    store.run(
        () -> {
          store.take(Store.Turn.APPLY);
          if (mode != Pause.Mode.OFF || current().isOn()) {
            store.pauses().set(new Pause(mode, actor, reason, loop.now()));
            loop.recorder().event(actor, event, reason);
          }
          if (mode == Pause.Mode.TRIPPED) {
            new Announcer(loop).pauseTripped();
          }
        });
  }
}
