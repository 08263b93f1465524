package dev.trimtab.algorithms.placement.waves;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import com.carrotsearch.hppc.IntArrayList;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.search.Layout;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Builds waves, each move in the earliest that can take it. A wave moves one replica of a service
 * at most, and keeps every rule in whatever order its moves finish.
 */
public final class Waves {
  private final Cluster cluster;
  private final int maxMoves;
  private final Layout layout;
  private final List<List<Guard>> guards;
  private final int[] host;
  private final List<Move> moves = new ArrayList<>();
  private int wave = 1;

  public Waves(Cluster cluster, int maxMoves) {
    this.cluster = cluster;
    this.maxMoves = maxMoves;
    layout = Layout.of(Guard.unguarded(cluster));
    guards = Guard.byService(cluster);
    host = cluster.containers().host().clone();
  }

  /**
   * Adds the moves to these hosts. Equal replicas may end on each other's. It drops the moves for
   * which it finds no order, such as a swap between two full hosts.
   */
  public void toward(int[] target) {
    int[] movers =
        IntStream.range(0, host.length)
            .filter(c -> target[c] != NOWHERE && target[c] != host[c] && isFree(c))
            .toArray();
    build(movers, new TargetRoute(cluster.containers(), movers, target, layout, this::allows));
  }

  /** Adds moves for those of the containers that have none yet, each to the least used host. */
  public void anywhere(BitSet containers) {
    build(containers.stream().filter(this::isFree).toArray(), this::leastUsed);
  }

  /** Whether only the limit on moves keeps the container where it is. */
  public boolean couldMove(int container) {
    return isFree(container) && hostsFor(container).findAny().isPresent();
  }

  /** In the order of their waves. */
  public List<Move> moves() {
    return List.copyOf(moves);
  }

  /** By container, once all moves are made. */
  public int[] host() {
    return host.clone();
  }

  private void build(int[] containers, Route route) {
    int[] pending = containers;
    while (pending.length > 0) {
      int first = moves.size();
      int[] deferred = fillWave(route.open(pending), route);
      if (deferred.length == pending.length) {
        return;
      }
      moves.subList(first, moves.size()).forEach(this::finish);
      wave++;
      pending = deferred;
    }
  }

  /** Returns the containers that have to wait. */
  private int[] fillWave(int[] pending, Route route) {
    BitSet moving = new BitSet();
    IntArrayList deferred = new IntArrayList(pending.length);
    for (int container : pending) {
      int service = cluster.containers().service()[container];
      boolean mayGo = moves.size() < maxMoves && !moving.get(service);
      int to = mayGo ? route.destination(container) : NOWHERE;
      if (to == NOWHERE) {
        deferred.add(container);
      } else {
        moving.set(service);
        join(new Move(wave, container, host[container], to));
      }
    }
    return deferred.toArray();
  }

  private boolean isFree(int container) {
    return host[container] != NOWHERE
        && host[container] == cluster.containers().host()[container]
        && !cluster.containers().pinned().get(container);
  }

  private boolean allows(int container, int to) {
    if (to == host[container] || !layout.admits(container, to)) {
      return false;
    }
    Move move = new Move(wave, container, host[container], to);
    return guardsOf(move).stream().allMatch(guard -> guard.allows(move));
  }

  private IntStream hostsFor(int container) {
    return IntStream.range(0, cluster.hosts().count()).filter(to -> allows(container, to));
  }

  private int leastUsed(int container) {
    return hostsFor(container)
        .boxed()
        .min(Comparator.comparingDouble(this::fullness))
        .orElse(NOWHERE);
  }

  private double fullness(int target) {
    long[] capacity = cluster.hosts().capacity()[target];
    return IntStream.range(0, capacity.length)
        .mapToDouble(r -> (double) layout.used(target)[r] / Math.max(1, capacity[r]))
        .max()
        .orElse(0);
  }

  private void join(Move move) {
    moves.add(move);
    layout.arrive(move.container(), move.to());
    guardsOf(move).forEach(guard -> guard.join(move));
  }

  private void finish(Move move) {
    host[move.container()] = move.to();
    layout.leave(move.container(), move.from());
    guardsOf(move).forEach(guard -> guard.finish(move));
  }

  private List<Guard> guardsOf(Move move) {
    return guards.get(cluster.containers().service()[move.container()]);
  }
}
