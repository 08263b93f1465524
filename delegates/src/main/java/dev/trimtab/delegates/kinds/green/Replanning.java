package dev.trimtab.delegates.kinds.green;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.connectors.store.Epochs;
import dev.trimtab.connectors.store.Sightings;
import dev.trimtab.connectors.store.StoredEpoch;
import dev.trimtab.delegates.kinds.green.StartTimes.Move;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;

/** One look at the epoch in force: replans if that is due, and writes what has changed. */
final class Replanning {
  /** A job may start this share of a slot earlier than planned, to save a write. */
  private static final double TOLERANCE = 0.1;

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
    int spare = (int) Math.round(plan.timetable().comingJobs()[0]);
    boolean done =
        !cluster.store().pauses().current().isOn()
            && plan.whyAtOnce()
                .map(why -> new Handback(cluster, log).ofEverything(why))
                .orElseGet(() -> write(seen, plan, spare));
    if (done) {
      cluster.store().run(() -> epochs.setPlanned(epoch.id(), sight.now(), spare));
    }
    return Words.sentences(plan.whyAtOnce().orElse(""), problems, Words.late(plan.late()));
  }

  /** Returns whether there was time for all. */
  private boolean write(Situation seen, EpochPlan plan, int spare) {
    StartTimes starts = new StartTimes(cluster);
    starts.holdArrivals(arrivalsHeldUntil(seen.sight().now()));
    boolean all = starts.move(moves(seen.sight(), plan), log, "");
    new Sleepers(cluster, log).steer(new Lookout(cluster).look(), permits, spare, nextLook, true);
    if (permits.has(Targets.BATTERY) && seen.batteryKwh().isPresent()) {
      new SetPoints(cluster).renew(plan, log);
    }
    return all;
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
    Set<String> claimed = claimedByTheNext();
    Set<Booking> atOnce = Set.copyOf(plan.atOnce().bookings());
    Slots slots = plan.outlook().slots();
    // Holding one that only waits for room would leave that room idle if it comes early.
    Map<String, Booking> held =
        plan.timetable().bookings().stream()
            .filter(booking -> booking.start() >= slots.end(0) || !atOnce.contains(booking))
            .collect(toMap(one -> one.job().id(), one -> one));
    List<Move> moves = new ArrayList<>();
    for (Pending job : sight.ready()) {
      Optional<Long> latest = permits.latestStart(job);
      Move move =
          latest
              .flatMap(
                  last ->
                      Optional.ofNullable(held.get(job.target()))
                          .map(one -> Move.within(last, job, one.start(), one.processors())))
              .orElse(Move.lifting(job));
      boolean tooLate = job.waitsUntil() > latest.orElse(job.earliest());
      if (!claimed.contains(job.target()) && (tooLate || isPressing(move, slots))) {
        moves.add(move);
      }
    }
    moves.sort(Comparator.comparingLong(Move::firstFelt));
    return moves;
  }

  /** A start that is far off either way may move again, so it is written once it draws near. */
  private static boolean isPressing(Move move, Slots slots) {
    long later = move.start() - move.job().waitsUntil();
    return move.firstFelt() < slots.end(1)
        && (later < 0
            || later > TOLERANCE * slots.seconds()
            || move.processors() != move.job().processors());
  }

  /** The targets of an approved epoch that is about to take over. */
  private Set<String> claimedByTheNext() {
    Epochs epochs = cluster.store().epochs();
    return epochs.open(cluster.name()).stream()
        .filter(other -> !other.id().equals(epoch.id()))
        .flatMap(other -> epochs.leaves(other.id()).keySet().stream())
        .collect(toSet());
  }
}
