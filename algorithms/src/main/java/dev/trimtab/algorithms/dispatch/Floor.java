package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.jobs.Scheduler;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The nodes, as every method uses them: a job goes to the least loaded that admits it. */
final class Floor {
  /** Hears of each start. */
  interface Listener {
    void started(Running running, Bay bay, Cause cause);
  }

  /** Room on one node at a later time. It counts only while it is held. */
  record Booking(Profile profile, Need need, long start, long seconds) {
    void hold() {
      profile.take(need, start, seconds);
    }

    void release() {
      profile.giveBack(need, start, seconds);
    }
  }

  private final Bay[] bays;
  private final Comparator<Bay> leastLoadedFirst;
  private final Listener listener;
  private long now;

  Floor(List<Bay> bays, Loads weights, Listener listener) {
    this.bays = bays.toArray(new Bay[0]);
    this.listener = listener;
    this.leastLoadedFirst =
        Comparator.<Bay>comparingDouble(bay -> bay.load(weights))
            .thenComparingDouble(bay -> -bay.freeShare())
            .thenComparing(Bay::name);
  }

  /** Forgets all bookings. */
  void beginRound(long now) {
    this.now = now;
    for (Bay bay : bays) {
      bay.beginRound(now);
    }
  }

  long now() {
    return now;
  }

  boolean hasRoom(Need need) {
    for (Bay bay : bays) {
      if (bay.hasRoom(need)) {
        return true;
      }
    }
    return false;
  }

  /** Starts the job if a node admits it for its whole limit. */
  boolean start(Waiting waiting, long estimate, Cause cause) {
    return start(waiting, estimate, waiting.limit(), cause);
  }

  /** The same, if the job is trusted to end within {@code atMost} seconds. */
  boolean start(Waiting waiting, long estimate, long atMost, Cause cause) {
    Bay best = null;
    for (Bay bay : bays) {
      if (bay.admits(waiting.need(), estimate, atMost)
          && (best == null || leastLoadedFirst.compare(bay, best) < 0)) {
        best = bay;
      }
    }
    if (best != null) {
      var running = new Running(waiting.job(), waiting.need(), now, estimate, waiting.limit());
      best.start(running);
      listener.started(running, best, cause);
    }
    return best != null;
  }

  /** The longest limit with which a job could start now and leave every firm booking its room. */
  long longestLimit(Need need) {
    long longest = 0;
    for (Bay bay : bays) {
      if (bay.hasRoom(need)) {
        longest = Math.max(longest, bay.atWorst().lasts(need));
      }
    }
    return longest;
  }

  /** Holds a job's first room from a time on, whatever the running jobs take up to their limits. */
  @Nullable Booking bookFirmly(Waiting waiting, long from) {
    Booking booking = earliest(Bay::atWorst, waiting.need(), from, waiting.limit());
    if (booking != null) {
      booking.hold();
    }
    return booking;
  }

  /** The first room that is expected, which is not yet held. */
  @Nullable Booking firstExpected(Need need, long seconds) {
    return earliest(Bay::expected, need, now, seconds);
  }

  /** There is none if the room is held by something that is not known to end. */
  private @Nullable Booking earliest(
      Function<Bay, Profile> view, Need need, long from, long seconds) {
    Profile best = null;
    long first = Scheduler.NEVER;
    for (Bay bay : bays) {
      if (bay.couldEverHold(need)) {
        Profile profile = view.apply(bay);
        long start = profile.earliest(need, from, seconds);
        if (start < first) {
          best = profile;
          first = start;
        }
      }
    }
    return best == null ? null : new Booking(best, need, first, seconds);
  }
}
