package dev.trimtab.delegates.loop.upkeep;

import dev.trimtab.connectors.store.DueTime;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Loop;
import java.time.Instant;
import java.util.Optional;

/** Fires schedules. Times that were missed while no server ran are made up for once. */
public record Schedules(Loop loop, Starter starter) {
  public void fireIfDue(Schedule schedule) {
    Instant now = loop.cluster(schedule.variables().require("cluster")).now();
    if (stored(schedule).filter(due -> due.dueAt().isAfter(now)).isEmpty()) {
      starter.startIf(() -> claim(schedule, now), schedule.processKey(), schedule.variables());
    }
  }

  private boolean claim(Schedule schedule, Instant now) {
    loop.store().take(Store.Turn.PROPOSE);
    Optional<DueTime> due = stored(schedule);
    if (due.isPresent() && due.get().dueAt().isAfter(now)) {
      return false;
    }
    loop.store()
        .dueTimes()
        .set(new DueTime(schedule.name(), schedule.timing(), schedule.next().apply(now)));
    return due.isPresent();
  }

  private Optional<DueTime> stored(Schedule schedule) {
    return loop.store()
        .dueTimes()
        .find(schedule.name())
        .filter(due -> due.timing().equals(schedule.timing()));
  }
}
