package dev.trimtab.algorithms.green.replay;

import dev.trimtab.algorithms.green.booking.SafeStarts;
import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.forecast.Outlooks;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Waiting;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.algorithms.green.planning.EpochPlanning;
import dev.trimtab.algorithms.green.planning.GreenMethod;
import dev.trimtab.algorithms.green.replay.Gate.Held;
import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Priors;
import dev.trimtab.algorithms.jobs.RunTimes;
import dev.trimtab.algorithms.jobs.Scheduler;
import dev.trimtab.algorithms.jobs.Started;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Plans as each slot begins, and holds jobs until their planned starts. */
final class GreenScheduler implements Scheduler {
  private final GreenReplay replay;
  private final Meter meter;
  private final Gate gate;
  private final RunTimes runTimes = new RunTimes(new Priors(Map.of()));
  private final Set<Started> running = new LinkedHashSet<>();
  private final Deque<Job> arrivals = new ArrayDeque<>();
  private long arrived;
  private int staleSlots;

  /** A job that comes within the slot starts at once if it is expected to take no longer. */
  private long letInSeconds;

  GreenScheduler(GreenReplay replay, Meter meter) {
    this.replay = replay;
    this.meter = meter;
    this.gate = new Gate(replay.site().servers().processors());
  }

  int staleSlots() {
    return staleSlots;
  }

  @Override
  public void arrived(Job job) {
    long now = job.submit();
    planBefore(now);
    arrivals.add(job);
    var waiting = new Waiting(job, now, now + replay.site().startWithin().toSeconds());
    Window window = Window.of(bare(now), waiting);
    long latest = window.latest(window.asked());
    boolean waits = window.seconds() > letInSeconds && latest >= meter.nextSlot();
    gate.hold(new Held(arrived++, window, window.asked(), waits ? meter.nextSlot() : now, latest));
  }

  @Override
  public void ended(Started started, long now) {
    running.remove(started);
    meter.ended(started, now);
    Job job = started.job();
    double stretch =
        job.scaling().map(it -> it.stretch(job.processors(), started.processors())).orElse(1.0);
    runTimes.learn(new Finished(job, Math.round((now - started.start()) / stretch)));
  }

  @Override
  public long decide(long now, Machine machine) {
    planBefore(now + 1);
    for (Started one : gate.open(now, machine.free(), running)) {
      machine.start(one.job(), one.processors());
      running.add(one);
    }
    return Math.min(meter.nextSlot(), gate.nextRelease(now));
  }

  /** Plans each slot that begins before then, and has no plan yet. */
  void planBefore(long time) {
    while (meter.nextSlot() < time) {
      meter.order(replay.method() == GreenMethod.AT_ONCE ? letAllIn() : plan(meter.nextSlot()));
    }
  }

  private BatteryOrder letAllIn() {
    letInSeconds = Long.MAX_VALUE;
    return BatteryOrder.FOLLOW;
  }

  private BatteryOrder plan(long now) {
    List<Held> held = gate.takeAll();
    Epoch epoch = epoch(now, held);
    if (EpochPlanning.whyAtOnce(epoch).isPresent()) {
      staleSlots++;
      held.forEach(
          one -> gate.hold(new Held(one.number(), one.window(), one.processors(), now, now)));
      return letAllIn();
    }
    EpochPlan plan = EpochPlanning.plan(epoch, replay.method());
    List<Booking> bookings = plan.timetable().bookings();
    List<Window> windows = Window.of(epoch);
    int[] processors = bookings.stream().mapToInt(Booking::processors).toArray();
    long[] safe = SafeStarts.of(epoch, windows, processors);
    for (int i = 0; i < safe.length; i++) {
      gate.hold(
          new Held(
              held.get(i).number(),
              windows.get(i),
              processors[i],
              bookings.get(i).start(),
              safe[i]));
    }
    boolean roomForArrivals = plan.timetable().comingJobs()[0] >= plan.outlook().smallJobs()[0] / 2;
    letInSeconds = roomForArrivals ? replay.site().slot().toSeconds() : 0;
    return plan.timetable().orders().get(0);
  }

  /** Enough to tell a job's window. */
  private Epoch bare(long now) {
    return new Epoch(
        now,
        replay.site(),
        replay.goal(),
        replay.recorded().knownAt(now),
        0,
        List.of(),
        List.of(),
        List.of(),
        runTimes,
        Epoch.Leave.ALL);
  }

  private Epoch epoch(long now, List<Held> held) {
    while (!arrivals.isEmpty() && arrivals.element().submit() < now - Outlooks.MEMORY.toSeconds()) {
      arrivals.remove();
    }
    return new Epoch(
        now,
        replay.site(),
        replay.goal(),
        replay.recorded().knownAt(now),
        meter.levelKwh(running),
        held.stream().map(one -> one.window().waiting()).toList(),
        List.copyOf(running),
        List.copyOf(arrivals),
        runTimes,
        Epoch.Leave.ALL);
  }
}
