package dev.trimtab.connectors.simulation;

import dev.trimtab.algorithms.rightsizing.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Which requests each replica of one container has at any time, in epoch seconds. */
final class Rollouts {
  /** How long a replica takes to be ready again. The next one waits for that. */
  private static final long STARTUP_SECONDS = 60;

  private record Rollout(long start, Resources requests) {
    long reaches(int replica) {
      return start + replica * STARTUP_SECONDS;
    }
  }

  private final int replicas;
  private final List<Rollout> rollouts = new ArrayList<>();

  Rollouts(int replicas, Resources initial) {
    this.replicas = replicas;
    rollouts.add(new Rollout(Long.MIN_VALUE, initial));
  }

  Resources wanted() {
    return latest().requests();
  }

  boolean settled(long now) {
    return now >= latest().reaches(replicas);
  }

  /** Takes over from a rollout under way as soon as the replica that is starting is ready. */
  void begin(long now, Resources requests) {
    if (requests.equals(wanted())) {
      return;
    }
    long start = now;
    if (!settled(now)) {
      int begun = (int) Math.floorDiv(now - latest().start(), STARTUP_SECONDS) + 1;
      start = latest().reaches(begun);
    }
    rollouts.add(new Rollout(start, requests));
  }

  Replica replica(int replica, long time) {
    long takenOver = Long.MAX_VALUE;
    for (int i = lastBegunBy(time); ; i--) {
      Rollout rollout = rollouts.get(i);
      long reached = rollout.reaches(replica);
      if (i == 0 || (reached <= time && reached < takenOver)) {
        return new Replica(rollout.requests(), time >= reached + STARTUP_SECONDS);
      }
      takenOver = rollout.start();
    }
  }

  /** Weeks of resizing leave thousands of rollouts, in the order of their starts. */
  private int lastBegunBy(long time) {
    int found =
        Collections.binarySearch(
            rollouts,
            new Rollout(time, wanted()),
            (one, key) -> one.start() <= key.start() ? -1 : 1);
    return -found - 2;
  }

  private Rollout latest() {
    return rollouts.get(rollouts.size() - 1);
  }
}
