package dev.trimtab.delegates.kinds.vms.migrating;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.VmLoad;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.kinds.vms.Wattmeter;
import dev.trimtab.delegates.power.Fleets;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Looks again at approved migrations. A survey reads every VM and every meter, so the last one
 * serves for a while, together with the journal and a new reading of each target. No action is
 * skipped but on a fresh one.
 */
final class Rechecks {
  private static final Duration SURVEY_LASTS = Duration.ofMinutes(15);

  /** Until then a plan's forecast knows better than a reading whether its hosts need it. */
  private static final Duration FORECAST_LASTS = Duration.ofMinutes(10);

  private final Fleets fleets;
  private final Store store;
  private final InstantSource wall;
  private final Map<String, Fleet> last = new ConcurrentHashMap<>();

  Rechecks(Fleets fleets, Store store, InstantSource wall) {
    this.fleets = fleets;
    this.store = store;
    this.wall = wall;
  }

  List<Skip> onApproval(String cluster, List<Change<Berth>> approved, Instant observedAt) {
    List<Change<Berth>> moves = approved.stream().filter(Trips::isOne).toList();
    if (moves.isEmpty()) {
      return List.of();
    }
    MigrationCheck check = afresh(cluster);
    boolean old = now(cluster).isAfter(observedAt.plus(FORECAST_LASTS));
    return skips(
        moves, move -> check.whyNeedless(move).filter(why -> old).or(() -> check.book(move)));
  }

  List<Skip> atTurn(String cluster, List<Change<Berth>> due) {
    List<Change<Berth>> all = due.stream().filter(Trips::isOne).toList();
    Rests rests = new Rests(new Traffic(store, cluster).suspects(wall.instant()));
    List<Skip> skips = skips(all, rests::whyNot);
    List<Change<Berth>> moves = all.stream().filter(one -> rests.whyNot(one).isEmpty()).toList();
    if (!moves.isEmpty()
        && recent(cluster).filter(fleet -> allFit(cluster, fleet, moves)).isEmpty()) {
      skips.addAll(skips(moves, afresh(cluster)::book));
    }
    return skips;
  }

  MigrationCheck afresh(String cluster) {
    return new MigrationCheck(survey(cluster), new Traffic(store, cluster), Map.of());
  }

  Fleet lately(String cluster) {
    return recent(cluster).orElseGet(() -> survey(cluster));
  }

  private boolean allFit(String cluster, Fleet fleet, List<Change<Berth>> moves) {
    List<String> targets = moves.stream().map(move -> move.after().host()).toList();
    Map<String, Wattmeter.Draw> draws = new Wattmeter(fleets.site(cluster)).read(targets);
    return draws.values().stream().allMatch(Wattmeter.Draw::isKnown)
        && skips(moves, new MigrationCheck(fleet, new Traffic(store, cluster), draws)::book)
            .isEmpty();
  }

  private Optional<Fleet> recent(String cluster) {
    return Optional.ofNullable(last.get(cluster))
        .filter(fleet -> now(cluster).isBefore(fleet.now().plus(SURVEY_LASTS)))
        .filter(fleet -> !new Traffic(store, cluster).anyCreatedSince(fleet.now()));
  }

  private Fleet survey(String cluster) {
    Fleet fleet = new Booting(fleets, store, cluster).observe(Model.LAST).fleet();
    last.put(cluster, withoutPast(fleet));
    return fleet;
  }

  /** A day of load is some 700 MB in a cloud of 160,000 VMs, and a check needs only the present. */
  private static Fleet withoutPast(Fleet fleet) {
    Map<String, VmLoad> loads = new HashMap<>();
    fleet.loads().forEach((id, load) -> loads.put(id, load.present()));
    return new Fleet(fleet.now(), fleet.inventory(), fleet.power(), fleet.unknown(), loads);
  }

  private Instant now(String cluster) {
    return fleets.site(cluster).clock().instant();
  }

  private static List<Skip> skips(
      List<Change<Berth>> moves, Function<Change<Berth>, Optional<String>> obstacle) {
    List<Skip> skips = new ArrayList<>();
    for (Change<Berth> move : moves) {
      obstacle.apply(move).ifPresent(why -> skips.add(new Skip(move.target(), why)));
    }
    return skips;
  }
}
