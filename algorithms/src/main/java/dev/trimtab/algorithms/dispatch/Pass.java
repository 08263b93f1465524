package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.dispatch.Floor.Booking;
import dev.trimtab.algorithms.jobs.Scheduler;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One round of the default method. Jobs with a claim start or get a firm booking, which goes by
 * time limits. The rest start short and narrow first, around those bookings.
 */
final class Pass {
  /** Of each kind of claim, so many jobs are booked. */
  private static final int BOOKED = 10;

  /** So many of the rest may have room gathered for them, by expected run times. */
  private static final int GATHERED = 3;

  /** So many cohorts are ranked at a time, which bounds a round's work however many jobs wait. */
  private static final int DEPTH = 200;

  /** A job with a deadline is booked this long before its last safe start, as others may be too. */
  private static final long LEAD_SECONDS = 18 * 3600;

  /** So long past its booking, a job gives way neither to urgent jobs nor to trusted ones. */
  private static final long GRACE_SECONDS = 18 * 3600;

  /** A job is trusted to end within so many estimates, unless that could delay a pressing one. */
  private static final int TRUSTED_ESTIMATES = 5;

  private record Ranked(Cohort cohort, double rank) {}

  private static final Comparator<Ranked> BEST_FIRST =
      (a, b) ->
          a.cohort.urgency() == b.cohort.urgency()
              ? Double.compare(a.rank, b.rank)
              : Double.compare(b.cohort.urgency(), a.cohort.urgency());

  private final Backlog backlog;
  private final Patience patience;
  private final Floor floor;
  private final long now;
  private final Map<Waiting, @Nullable Booking> booked = new HashMap<>();
  private final List<Cohort> blocked = new ArrayList<>();
  private boolean trusts;
  private int gathered;
  private long wake = Scheduler.NEVER;

  Pass(Backlog backlog, Patience patience, Floor floor) {
    this.backlog = backlog;
    this.patience = patience;
    this.floor = floor;
    this.now = floor.now();
  }

  /** Returns when the first booking falls due. */
  long run() {
    long reach = reach();
    if (reach == 0) {
      return Scheduler.NEVER;
    }
    long patient = patience.seconds();
    long starved = patient + GRACE_SECONDS;
    if (backlog.pressing().isEmpty()) {
      trusts = now - backlog.oldestFirst().iterator().next().job().submit() < starved;
    } else {
      // Without this step, a stream of urgent jobs would starve the others.
      claim(backlog.oldestFirst(), one -> one.job().submit() + starved, now, Cause.OVERDUE);
      claim(backlog.pressing(), this::dueOfPressing, Scheduler.NEVER, Cause.DEADLINE);
    }
    if (backlog.oldestFirst().size() > 1) {
      claim(backlog.oldestFirst(), one -> one.job().submit() + patient, now + reach, Cause.OVERDUE);
    }
    boolean deeper;
    do {
      deeper = backlog.cohorts().size() > DEPTH;
    } while (startTheRest() && deeper);
    return wake;
  }

  /** The longest limit of a job that has room now. A booking beyond it could hold nothing back. */
  private long reach() {
    if (backlog.cohorts().size() > DEPTH) {
      return floor.hasRoom(Need.LEAST) ? Waiting.LONGEST_LIMIT : 0;
    }
    long reach = 0;
    for (Cohort cohort : backlog.cohorts()) {
      if (floor.hasRoom(cohort.need())) {
        reach = Math.max(reach, cohort.askedSeconds());
      }
    }
    return Math.min(reach, Waiting.LONGEST_LIMIT);
  }

  private long dueOfPressing(Waiting one) {
    return one.isUrgent() ? now : one.deadline() - one.limit() - LEAD_SECONDS;
  }

  /**
   * Starts the jobs that are due, or books them from when they are, up to the first due too late.
   */
  private void claim(Collection<Waiting> jobs, ToLongFunction<Waiting> due, long until, Cause why) {
    List<Waiting> started = new ArrayList<>();
    int places = BOOKED;
    for (Waiting one : jobs) {
      long from = Math.max(now, due.applyAsLong(one));
      if (places == 0 || from > until) {
        break;
      }
      if (from == now && floor.hasRoom(one.need()) && start(one, cohortOf(one), one.limit(), why)) {
        started.add(one);
      } else {
        places--;
        book(one, from);
      }
    }
    for (Waiting one : started) {
      backlog.started(one, cohortOf(one));
    }
  }

  private void book(Waiting one, long from) {
    if (!booked.containsKey(one)) {
      booked.put(one, floor.bookFirmly(one, from));
      if (from > now) {
        wake = Math.min(wake, from);
      }
    }
  }

  /** Returns whether a cohort was emptied, which makes way for one that was too deep. */
  private boolean startTheRest() {
    boolean emptied = false;
    blocked.clear();
    for (Ranked ranked : ranking()) {
      Cohort cohort = ranked.cohort;
      if (floor.hasRoom(cohort.need())) {
        gatherRoom();
        startAllThatFit(cohort);
      }
      if (cohort.waits()) {
        blocked.add(cohort);
      } else {
        emptied = true;
      }
    }
    return emptied && floor.hasRoom(Need.LEAST);
  }

  private List<Ranked> ranking() {
    List<Ranked> ranking = new ArrayList<>();
    for (Cohort cohort : backlog.cohorts()) {
      if (ranking.size() == DEPTH) {
        break;
      }
      ranking.add(new Ranked(cohort, cohort.rank()));
    }
    ranking.sort(BEST_FIRST);
    return ranking;
  }

  private void startAllThatFit(Cohort cohort) {
    while (cohort.waits()) {
      Waiting first = cohort.first();
      long atMost =
          trusts ? Math.min(first.limit(), TRUSTED_ESTIMATES * cohort.estimate()) : first.limit();
      if (!start(first, cohort, atMost, Cause.SMALL)) {
        return;
      }
      backlog.started(first, cohort);
    }
  }

  /** Keeps later jobs off the room that the best blocked ones can expect soon. */
  private void gatherRoom() {
    for (int i = 0; i < blocked.size() && gathered < GATHERED; i++) {
      Cohort cohort = blocked.get(i);
      Booking room = floor.firstExpected(cohort.need(), cohort.estimate());
      if (room != null && room.start() > now && room.start() - now <= cohort.worthWaiting()) {
        room.hold();
        gathered++;
      }
    }
    blocked.clear();
  }

  /** A job's own booking does not stand in its way. */
  private boolean start(Waiting one, Cohort cohort, long atMost, Cause why) {
    Booking own = booked.get(one);
    if (own != null) {
      own.release();
    }
    boolean starts =
        floor.start(one, cohort.estimate(), atMost, one.isUrgent() ? Cause.URGENT : why);
    if (starts) {
      patience.started(one, now);
    } else if (own != null) {
      own.hold();
    }
    return starts;
  }

  private Cohort cohortOf(Waiting one) {
    return backlog.cohortOf(one.job(), one.need());
  }
}
