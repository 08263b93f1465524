package dev.trimtab.algorithms.green.replay;

import dev.trimtab.algorithms.green.booking.Capacity;
import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.forecast.Outlooks;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Waiting;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.algorithms.green.planning.EpochPlanning;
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
import java.util.function.Predicate;

/** Plans as each slot begins, and holds jobs until their planned starts. */
final class GreenScheduler implements Scheduler {
  private static final Feeds NO_FEEDS = new Feeds(Feeds.MISSING, Feeds.MISSING, Feeds.MISSING);

  private final GreenReplay replay;
  private final Meter meter;
  private final Gate gate = new Gate();
  private final RunTimes runTimes = new RunTimes(new Priors(Map.of()));
  private final Set<Started> running = new LinkedHashSet<>();
  private final Deque<Job> arrivals = new ArrayDeque<>();
  private long arrived;
  private int staleSlots;

  /** Which of the jobs that come within this slot need not wait for the next plan. */
  private Predicate<Window> letIn = any -> false;

  GreenScheduler(GreenReplay replay, Meter meter) {
    this.replay = replay;
    this.meter = meter;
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
    boolean waits = !letIn.test(window) && latest >= meter.nextSlot();
    gate.hold(new Held(arrived++, window, window.asked(), waits ? meter.nextSlot() : now));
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
    for (Started one : gate.open(now, machine.free(), () -> Capacity.atWorst(bare(now)))) {
      machine.start(one.job(), one.processors());
      running.add(one);
    }
    return Math.min(meter.nextSlot(), gate.nextRelease(now));
  }

  /** Plans each slot that begins before then, and has no plan yet. */
  void planBefore(long time) {
    while (meter.nextSlot() < time) {
      meter.order(plan(meter.nextSlot()));
    }
  }

  private BatteryOrder plan(long now) {
    List<Held> held = gate.takeAll();
    Epoch epoch = epoch(now, held);
    if (EpochPlanning.whyAtOnce(epoch).isPresent()) {
      staleSlots++;
      held.forEach(one -> gate.hold(new Held(one.number(), one.window(), one.processors(), now)));
      letIn = any -> true;
      return BatteryOrder.FOLLOW;
    }
    EpochPlan plan = EpochPlanning.plan(epoch, replay.method());
    List<Booking> bookings = plan.timetable().bookings();
    List<Window> windows = Window.of(epoch);
    for (int i = 0; i < held.size(); i++) {
      Booking booking = bookings.get(i);
      gate.hold(
          new Held(held.get(i).number(), windows.get(i), booking.processors(), booking.start()));
    }
    boolean roomForArrivals = plan.timetable().comingJobs()[0] >= plan.outlook().smallJobs()[0] / 2;
    letIn = window -> roomForArrivals && isSmall(window);
    return plan.timetable().orders().get(0);
  }

  /** A plan could do little for a job that ends within a slot, unless it can resize it. */
  private boolean isSmall(Window window) {
    return window.least() == window.most() && window.seconds() <= replay.site().slot().toSeconds();
  }

  /** Enough to tell a job's window, and what is free. */
  private Epoch bare(long now) {
    return new Epoch(
        now,
        replay.site(),
        replay.goal(),
        NO_FEEDS,
        0,
        List.of(),
        List.copyOf(running),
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
