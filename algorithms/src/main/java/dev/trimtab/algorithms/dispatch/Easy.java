package dev.trimtab.algorithms.dispatch;

import static java.util.Objects.requireNonNull;

import dev.trimtab.algorithms.jobs.Scheduler;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * EASY backfilling: only the first job that must wait has a booking, and all go by their limits.
 */
final class Easy implements Policy {
  private final Set<Waiting> queue = new LinkedHashSet<>();
  private final Map<Need, Lane> lanes = new LinkedHashMap<>();

  @Override
  public void add(Waiting waiting) {
    queue.add(waiting);
    lanes.computeIfAbsent(waiting.need(), any -> new Lane()).add(waiting);
  }

  @Override
  public long dispatch(Floor floor) {
    while (!queue.isEmpty()) {
      Waiting first = queue.iterator().next();
      if (!start(first, floor, Cause.FIRST)) {
        backfill(first, floor);
        break;
      }
    }
    return Scheduler.NEVER;
  }

  private void backfill(Waiting blocked, Floor floor) {
    if (anyHasRoom(floor)) {
      floor.bookFirmly(blocked, floor.now());
      Waiting next = firstThatFits(floor);
      while (next != null && start(next, floor, Cause.BACKFILL)) {
        next = firstThatFits(floor);
      }
    }
  }

  private boolean anyHasRoom(Floor floor) {
    for (Need need : lanes.keySet()) {
      if (floor.hasRoom(need)) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Waiting firstThatFits(Floor floor) {
    Waiting first = null;
    for (Map.Entry<Need, Lane> lane : lanes.entrySet()) {
      Waiting fitting = lane.getValue().firstWithin(floor.longestLimit(lane.getKey()));
      if (fitting != null && (first == null || fitting.turn() < first.turn())) {
        first = fitting;
      }
    }
    return first;
  }

  private boolean start(Waiting waiting, Floor floor, Cause cause) {
    if (!floor.start(waiting, waiting.limit(), cause)) {
      return false;
    }
    queue.remove(waiting);
    Lane lane = requireNonNull(lanes.get(waiting.need()));
    lane.remove(waiting);
    if (lane.isEmpty()) {
      lanes.remove(waiting.need());
    }
    return true;
  }
}
