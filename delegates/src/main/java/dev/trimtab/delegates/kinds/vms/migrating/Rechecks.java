package dev.trimtab.delegates.kinds.vms.migrating;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.Berth;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.kinds.vms.Wattmeter;
import dev.trimtab.delegates.power.Fleets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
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
  private final Map<String, Fleet> last = new ConcurrentHashMap<>();

  Rechecks(Fleets fleets, Store store) {
    this.fleets = fleets;
    this.store = store;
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
    List<Change<Berth>> moves = due.stream().filter(Trips::isOne).toList();
    boolean safe =
        moves.isEmpty()
            || recent(cluster).filter(fleet -> allFit(cluster, fleet, moves)).isPresent();
    return safe ? List.of() : skips(moves, afresh(cluster)::book);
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
    last.put(cluster, fleet);
    return fleet;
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
