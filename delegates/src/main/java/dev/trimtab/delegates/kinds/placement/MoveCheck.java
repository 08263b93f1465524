package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.placement.check.Breach;
import dev.trimtab.algorithms.placement.check.Checker;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Runs the checker on the moves that are left of a plan, against the cluster as it is now. */
final class MoveCheck {
  private final Survey survey;
  private final Cluster cluster;
  private final Function<Integer, Optional<String>> pins;
  private final Map<Workload, List<Integer>> replicas;
  private final Set<Integer> taken = new HashSet<>();

  private MoveCheck(Survey survey, Cluster cluster, Function<Integer, Optional<String>> pins) {
    this.survey = survey;
    this.cluster = cluster;
    this.pins = pins;
    this.replicas = survey.containersByWorkload();
  }

  /** The changes are in the plan's order. */
  static List<Skip> unsafe(Survey survey, List<Change<Spot>> changes) {
    return new MoveCheck(survey, survey.required(), Pins.forDrain(survey)::why).unsafe(changes);
  }

  /** A pod that has got worse is often pinned for just that, and must go back all the same. */
  static Optional<String> obstacleToUndo(Survey survey, Change<Spot> inverse) {
    Containers all = survey.cluster().containers();
    Cluster free =
        survey
            .required()
            .with(
                new Containers(all.names(), all.service(), all.demand(), all.host(), new BitSet()));
    return new MoveCheck(survey, free, container -> Optional.empty())
        .unsafe(List.of(inverse)).stream().map(Skip::reason).findFirst();
  }

  private List<Skip> unsafe(List<Change<Spot>> changes) {
    List<Skip> skips = new ArrayList<>();
    Map<String, Move> moves = new LinkedHashMap<>();
    Map<Integer, Integer> waves = new HashMap<>();
    for (Change<Spot> change : changes) {
      Optional<Integer> container = containerAt(change.before());
      int to = cluster.hosts().names().indexOf(change.after().host());
      Optional<String> obstacle =
          container.isEmpty()
              ? Optional.of("The pod is no longer on " + change.before().host() + ".")
              : pins.apply(container.get()).or(() -> whyNotOnto(change.after().host(), to));
      if (obstacle.isPresent()) {
        skips.add(new Skip(change.target(), obstacle.get()));
      } else {
        // A revert runs the waves backwards, so they are numbered as they come.
        waves.putIfAbsent(change.before().occupant().wave(), waves.size() + 1);
        int moved = container.orElseThrow();
        taken.add(moved);
        moves.put(
            change.target(), new Move(waves.size(), moved, cluster.containers().host()[moved], to));
      }
    }
    if (!Checker.waves(cluster, List.copyOf(moves.values())).isEmpty()) {
      skips.addAll(breaches(moves));
    }
    return skips;
  }

  /** Keeps each move that is lawful beside those that were kept before it. */
  private List<Skip> breaches(Map<String, Move> moves) {
    List<Skip> skips = new ArrayList<>();
    List<Move> kept = new ArrayList<>();
    moves.forEach(
        (target, move) -> {
          kept.add(move);
          List<Breach> breaches = Checker.waves(cluster, kept);
          if (!breaches.isEmpty()) {
            kept.remove(move);
            skips.add(new Skip(target, Breaches.inWords(breaches.get(0))));
          }
        });
    return skips;
  }

  private Optional<String> whyNotOnto(String name, int host) {
    return host < 0
        ? Optional.of("The host " + name + " is gone.")
        : survey.hosts().get(host).whyClosed().map(why -> name + " takes no pods. " + why);
  }

  private Optional<Integer> containerAt(Spot spot) {
    int host = cluster.hosts().names().indexOf(spot.host());
    return replicas.getOrDefault(spot.occupant().workload(), List.of()).stream()
        .filter(container -> host >= 0 && cluster.containers().host()[container] == host)
        .filter(container -> !taken.contains(container))
        .filter(container -> spot.occupant().couldBe(survey.pods().get(container).uid()))
        .findFirst();
  }
}
