package dev.trimtab.delegates.kinds.green;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.connectors.store.Epochs;
import dev.trimtab.connectors.store.Sightings;
import dev.trimtab.connectors.store.StoredEpoch;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;

/** One look at the epoch in force: replans if that is due, and writes what has changed. */
final class Replanning {
  /** A look hands the helm back after writing for this long, and the next goes on. */
  private static final Duration WRITING = Duration.ofSeconds(15);

  /** A start that a replan wants for a job. */
  private record Move(Pending job, long start, int processors) {}

  private final GreenCluster cluster;
  private final StoredEpoch epoch;
  private final Permits permits;
  private final EpochLog log;
  private final Duration nextLook;

  /** {@code nextLook} is on the cluster's clock. */
  Replanning(
      GreenCluster cluster, StoredEpoch epoch, Permits permits, EpochLog log, Duration nextLook) {
    this.cluster = cluster;
    this.epoch = epoch;
    this.permits = permits;
    this.log = log;
    this.nextLook = nextLook;
  }

  /** Returns what there is to say of a replan, or empty if none was due. */
  Optional<String> look(Sight sight, List<Pending> newcomers) {
    if (isDue(sight, newcomers)) {
      return Optional.of(replan(sight));
    }
    new Sleepers(cluster, log).steer(sight, permits, epoch.spare(), nextLook, false);
    return Optional.empty();
  }

  private boolean isDue(Sight sight, List<Pending> newcomers) {
    return epoch.plannedAt().filter(at -> sight.now() < cluster.slotsFrom(at).end(0)).isEmpty()
        || newcomers.stream().anyMatch(job -> job.optIn().isPresent());
  }

  private String replan(Sight sight) {
    Epochs epochs = cluster.store().epochs();
    cluster.store().run(() -> epochs.askForReplan(epoch.id()));
    Situation seen = Situation.of(cluster, sight);
    seen.batteryKwh()
        .map(kwh -> new Sightings.Level(sight.now(), kwh))
        .ifPresent(level -> cluster.store().run(() -> cluster.sightings().put(level)));
    EpochPlan plan = seen.plan(epoch.term().goal(), epoch.term().method(), permits);
    String problems = String.join(" ", seen.problems());
    if (plan.whyAtOnce().isPresent()) {
      new Handback(cluster, log).ofEverything(plan.whyAtOnce().get());
      cluster.store().run(() -> epochs.setPlanned(epoch.id(), sight.now(), 0));
      return Words.sentences(plan.whyAtOnce().get(), problems, Words.late(plan.late()));
    }

    new StartTimes(cluster).holdArrivals(arrivalsHeldUntil(sight.now()));
    boolean all = write(moves(sight, plan));
    int spare = (int) Math.round(plan.timetable().comingJobs()[0]);
    new Sleepers(cluster, log).steer(new Lookout(cluster).look(), permits, spare, nextLook, true);
    if (permits.has(Targets.BATTERY) && seen.batteryKwh().isPresent()) {
      new SetPoints(cluster).renew(plan, log);
    }
    if (all) {
      cluster.store().run(() -> epochs.setPlanned(epoch.id(), sight.now(), spare));
    }
    return Words.sentences(problems, Words.late(plan.late()));
  }

  /** Past the next replan, but so that a job which no replan sees still starts in time. */
  private Optional<Long> arrivalsHeldUntil(long now) {
    return permits
        .arrivals()
        .map(
            leave ->
                LongStream.of(cluster.slotsFrom(now).end(1), leave.until(), now + leave.within())
                    .min()
                    .orElseThrow())
        .filter(until -> until > now);
  }

  /** The most pressing first. */
  private List<Move> moves(Sight sight, EpochPlan plan) {
    Map<String, Booking> bookings =
        plan.timetable().bookings().stream().collect(toMap(one -> one.job().id(), one -> one));
    Set<String> claimed = claimedByTheNext();
    long nextSlotEnds = cluster.slotsFrom(sight.now()).end(1);
    List<Move> moves = new ArrayList<>();
    for (Pending job : sight.ready()) {
      Optional<Booking> booking = Optional.ofNullable(bookings.get(job.target()));
      Optional<Long> latest = permits.latestStart(job);
      if (claimed.contains(job.target()) || (latest.isEmpty() && !job.isDeferred())) {
        continue;
      }
      long last = latest.orElse(job.earliest());
      long start = Math.min(last, booking.map(Booking::start).orElse(job.earliest()));
      int processors = booking.map(Booking::processors).orElse(job.job().processors());
      // A start that is far off either way may move again, so it is written once it draws near.
      boolean pressing =
          Math.min(start, job.waitsUntil()) < nextSlotEnds || job.waitsUntil() > last;
      if (pressing && (start != job.waitsUntil() || processors != job.processors())) {
        moves.add(new Move(job, start, processors));
      }
    }
    moves.sort(Comparator.comparingLong(move -> Math.min(move.start(), move.job().waitsUntil())));
    return moves;
  }

  /** The targets of an approved epoch that is about to take over. */
  private Set<String> claimedByTheNext() {
    Epochs epochs = cluster.store().epochs();
    return epochs.open(cluster.name()).stream()
        .filter(other -> !other.id().equals(epoch.id()))
        .flatMap(other -> epochs.leaves(other.id()).keySet().stream())
        .collect(toSet());
  }

  /** Returns whether there was time for all. */
  private boolean write(List<Move> moves) {
    InstantSource wall = log.wall();
    Instant stop = wall.instant().plus(WRITING);
    for (Move move : moves) {
      if (wall.instant().isAfter(stop) || cluster.store().pauses().current().isOn()) {
        return false;
      }
      // Its owner may have changed it while the plan was worked out.
      new Lookout(cluster)
          .find(move.job().target())
          .filter(job -> !job.blocked() && !job.overruled() && job.hasTheTermsOf(move.job()))
          .ifPresent(job -> write(job, move));
    }
    return true;
  }

  private void write(Pending job, Move move) {
    long start = Math.max(move.start(), job.earliest());
    boolean resized = move.processors() != job.job().processors();
    log.write(
        start > job.earliest() ? "job-deferred" : "job-released",
        job.target(),
        "It may start at %s%s."
            .formatted(
                Words.time(start),
                resized ? ", on " + Words.count(move.processors(), "processor") : ""),
        () -> new StartTimes(cluster).set(job, start, move.processors()));
  }
}
