package dev.trimtab.cli;

import dev.trimtab.algorithms.green.forecast.Outlooks;
import dev.trimtab.algorithms.green.model.Balance;
import dev.trimtab.algorithms.green.model.Balances;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.green.model.Timetable;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.algorithms.green.planning.GreenMethod;
import dev.trimtab.algorithms.green.replay.GreenReplay;
import dev.trimtab.algorithms.green.replay.Replayed;
import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Priors;
import dev.trimtab.algorithms.jobs.Ran;
import dev.trimtab.algorithms.jobs.RunTimes;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.tables.BadInputException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A log replayed by a method, and by running its jobs at once. */
final class LogReplay {
  private static final long MOST_SLOTS = 200_000;
  private static final long LONG_TAIL = Duration.ofDays(15).toSeconds();

  private final SiteLog log;
  private final Site site;
  private final List<Finished> jobs;
  private final long lastEnd;
  private final List<String> notes;
  private final Feeds feeds;

  /** Jobs that come from {@code until} on, and the feeds' values from then, are left out. */
  LogReplay(SiteLog log, long until) {
    this.log = log;
    site = log.site();
    jobs = log.jobs().stream().filter(one -> one.job().submit() < until).toList();
    long first = log.firstArrival();
    lastEnd =
        jobs.stream().mapToLong(one -> one.job().submit() + one.runSeconds()).max().orElse(first);
    Instant from = Instant.ofEpochSecond(log.zero()).minus(Outlooks.MEMORY);
    Instant to = Instant.ofEpochSecond(lastEnd).plus(site.startWithin()).plus(site.epoch());
    FeedCover cover = FeedCover.forReplay(log.file().recorded(from, to), first, lastEnd);
    Feeds all = cover.feeds();
    feeds =
        new Feeds(all.solar().before(until), all.price().before(until), all.carbon().before(until));
    notes = Stream.concat(log.notes().stream(), cover.notes().stream()).toList();
  }

  GreenResult run(Goal goal, GreenMethod method) {
    checkLength();
    Replayed ours = replay("Replaying", goal, method);
    Replayed atOnce =
        method == GreenMethod.AT_ONCE ? ours : replay("Comparing", goal, GreenMethod.AT_ONCE);
    // Its last job may end at another time, and the two accounts must cover the same slots.
    List<BatteryOrder> unsteered = Collections.nCopies(ours.slots().count(), BatteryOrder.FOLLOW);
    Balance baseline = Balances.of(site, 0, ours.recorded(), atOnce.runs(), unsteered);
    var plan =
        new EpochPlan(
            opening(goal),
            ours.recorded(),
            timetable(ours),
            ours.balance(),
            timetable(atOnce),
            baseline,
            ours.late().stream().map(this::late).toList(),
            Optional.empty());
    return new GreenResult(plan, true, notes(method, ours, atOnce));
  }

  private Replayed replay(String task, Goal goal, GreenMethod method) {
    var replay = new GreenReplay(site, feeds, goal, method);
    return Progress.during(task, progress -> replay.run(jobs, log.zero(), progress));
  }

  private void checkLength() {
    long end =
        Stream.of(feeds.solar(), feeds.price(), feeds.carbon())
            .filter(series -> !series.isEmpty())
            .mapToLong(Series::lastTime)
            .reduce(lastEnd, Math::max);
    if ((end - log.zero()) / site.slot().toSeconds() > MOST_SLOTS) {
      throw new BadInputException(
          "a replay %s has more than %s slots. Lengthen the site's slot, or give --until TIME."
              .formatted(FeedCover.span(log.zero(), end), Words.number(MOST_SLOTS)));
    }
  }

  private List<String> notes(GreenMethod method, Replayed ours, Replayed atOnce) {
    List<String> all = new ArrayList<>(notes);
    long end = ours.slots().end();
    all.add(
        "Replayed %s %s, with the method %s. Power is modelled from the busy servers."
            .formatted(Words.counted(jobs.size(), "job"), FeedCover.span(log.zero(), end), method));
    if (end - lastEnd > LONG_TAIL) {
      all.add(
          "The feeds go on for %d days after the jobs, and those count too. --until TIME ends it sooner."
              .formatted(Duration.ofSeconds(end - lastEnd).toDays()));
    }
    if (ours.staleSlots() > 0) {
      all.add(
          "In %s of %s a feed was stale or missing, so jobs ran at once."
              .formatted(
                  Words.number(ours.staleSlots()), Words.counted(ours.slots().count(), "slot")));
    }
    all.add(
        "Late jobs: %s, and %s if run at once."
            .formatted(Words.number(ours.late().size()), Words.number(atOnce.late().size())));
    return all;
  }

  private Skip late(Ran run) {
    long due = run.job().submit() + site.startWithin().toSeconds();
    return new Skip(
        run.job().id(),
        "It started at %s, and was to start by %s."
            .formatted(Instant.ofEpochSecond(run.start()), Instant.ofEpochSecond(due)));
  }

  private Epoch opening(Goal goal) {
    var nothingLearned = new RunTimes(new Priors(Map.of()));
    return new Epoch(
        log.zero(),
        site,
        goal,
        feeds,
        0,
        List.of(),
        List.of(),
        List.of(),
        nothingLearned,
        Epoch.Leave.ALL);
  }

  private static Timetable timetable(Replayed replayed) {
    List<Booking> bookings =
        replayed.runs().stream()
            .map(
                run ->
                    new Booking(run.job(), run.start(), run.processors(), run.end() - run.start()))
            .toList();
    return new Timetable(bookings, List.of(), new double[0]);
  }
}
