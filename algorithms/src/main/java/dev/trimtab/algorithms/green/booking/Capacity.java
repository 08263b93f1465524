package dev.trimtab.algorithms.green.booking;

import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.jobs.Started;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The cluster's free processors, second by second from now on. */
public final class Capacity {
  /**
   * A search gives up after so many gaps that are too short, as Slurm's backfill does, so that ten
   * times the jobs take ten times as long.
   */
  private static final int MOST_GAPS = 64;

  private record Shape(int processors, long seconds) {}

  private final Occupancy taken = new Occupancy();
  private final long now;
  private final int processors;
  private long queueEnd;

  /** For a shape of job, the time before which it has no room. It holds until room is released. */
  private final Map<Shape, Long> noRoomBefore = new HashMap<>();

  public Capacity(long now, int processors) {
    this.now = now;
    this.processors = processors;
  }

  /** What the running jobs are expected to leave. */
  public static Capacity of(Epoch epoch) {
    Capacity capacity = new Capacity(epoch.now(), epoch.site().servers().processors());
    epoch.expectedRuns().forEach(run -> capacity.takeUntil(run.end(), run.processors()));
    return capacity;
  }

  /** What they leave if each takes all of its time limit. */
  public static Capacity atWorst(Epoch epoch) {
    Capacity capacity = new Capacity(epoch.now(), epoch.site().servers().processors());
    for (Started one : epoch.running()) {
      long end = one.start() + one.job().secondsOn(one.processors(), one.job().askedSeconds());
      capacity.takeUntil(Math.max(end, epoch.now() + 1), one.processors());
    }
    return capacity;
  }

  public void takeUntil(long end, int count) {
    taken.add(0, end - now, count);
  }

  public void take(Booking booking) {
    taken.add(booking.start() - now, booking.end() - now, booking.processors());
  }

  public void release(Booking booking) {
    taken.add(booking.start() - now, booking.end() - now, -booking.processors());
    noRoomBefore.clear();
  }

  public boolean fits(Booking booking) {
    return taken.firstOver(booking.start() - now, booking.end() - now, others(booking))
        == Occupancy.NONE;
  }

  /** The booking at the first start from its own on that has room, or at the end of the queue. */
  public Booking earliest(Booking booking) {
    if (fits(booking)) {
      return booking;
    }
    long first = Math.max(booking.start(), now + firstChance(booking));
    Optional<Booking> found = earliest(booking.at(first), Long.MAX_VALUE);
    if (found.isPresent()) {
      return found.get();
    }
    long from = Math.max(queueEnd, first - now);
    queueEnd = forward(booking, from, Long.MAX_VALUE, Integer.MAX_VALUE);
    return booking.at(now + queueEnd);
  }

  /** The booking at the first start with room, from its own until {@code latestStart}. */
  public Optional<Booking> earliest(Booking booking, long latestStart) {
    long until = latestStart == Long.MAX_VALUE ? latestStart : latestStart - now;
    long start = now + forward(booking, booking.start() - now, until, MOST_GAPS);
    return Optional.of(booking.at(start)).filter(found -> start <= latestStart && fits(found));
  }

  /** The booking at the last start with room, from its own back to {@code earliestStart}. */
  public Optional<Booking> latest(Booking booking, long earliestStart) {
    long floor = Math.max(0, earliestStart - now);
    long start = booking.start() - now;
    for (int gaps = 0; gaps < MOST_GAPS && start >= floor; gaps++) {
      long full = taken.firstOver(start, start + booking.seconds(), others(booking));
      if (full == Occupancy.NONE) {
        return Optional.of(booking.at(now + start));
      }
      start = taken.lastWithin(floor, full, others(booking)) + 1 - booking.seconds();
      if (gaps >= MOST_GAPS / 2) {
        // What lies this near is packed, so strides that grow reach the free time before it.
        start -= (booking.start() - now - start) / 4;
      }
    }
    return Optional.empty();
  }

  /** Jobs of about one shape share a search, so that each gap too short for them is passed once. */
  private long firstChance(Booking booking) {
    long step = Math.max(1, Long.highestOneBit(booking.seconds()) / 4);
    Shape shape = new Shape(booking.processors(), booking.seconds() / step * step);
    Booking shorter = new Booking(booking.job(), now, shape.processors(), shape.seconds());
    long start = forward(shorter, noRoomBefore.getOrDefault(shape, 0L), Long.MAX_VALUE, MOST_GAPS);
    noRoomBefore.put(shape, start);
    return start;
  }

  /** The first start with room, or where the search gave up. */
  private long forward(Booking booking, long from, long until, int mostGaps) {
    long start = from;
    for (int gaps = 0; gaps < mostGaps && start <= until; gaps++) {
      long full = taken.lastOver(start, start + booking.seconds(), others(booking));
      if (full == Occupancy.NONE) {
        break;
      }
      start = taken.firstWithin(full, others(booking));
    }
    return start;
  }

  /** The most that other jobs may hold beside it. */
  private int others(Booking booking) {
    if (booking.processors() > processors) {
      throw new IllegalArgumentException(
          "Job " + booking.job().id() + " is larger than the cluster.");
    }
    return processors - booking.processors();
  }
}
