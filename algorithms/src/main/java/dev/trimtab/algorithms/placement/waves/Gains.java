package dev.trimtab.algorithms.placement.waves;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import com.carrotsearch.hppc.LongIntHashMap;
import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Services;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Shares a plan's change in both costs out among its moves. The shares add up to the whole. */
public final class Gains {
  private final Cluster cluster;
  private final long[][] used;
  private final List<Unevenness> resources = new ArrayList<>();
  private final int[] replicas;
  private final boolean measured;
  private final Map<Integer, List<Services.Flow>> flowsOf = new HashMap<>();

  /** By host, and by service if traffic is measured or else by application. */
  private final LongIntHashMap present = new LongIntHashMap();

  private Gains(Cluster cluster) {
    this.cluster = cluster;
    int[] host = cluster.containers().host();
    used = Costs.used(cluster, host);
    replicas = cluster.replicas();
    measured = !cluster.services().traffic().isEmpty();
    for (int r = 0; r < cluster.resources().size(); r++) {
      if (cluster.resources().get(r).balanced()) {
        resources.add(new Unevenness(r));
      }
    }
    for (Services.Flow flow : cluster.services().traffic()) {
      if (flow.one() != flow.other()) {
        flowsOf.computeIfAbsent(flow.one(), s -> new ArrayList<>()).add(flow);
        flowsOf.computeIfAbsent(flow.other(), s -> new ArrayList<>()).add(flow);
      }
    }
    for (int container = 0; container < host.length; container++) {
      if (host[container] != NOWHERE) {
        present.addTo(key(group(container), host[container]), 1);
      }
    }
  }

  /** How far each move lowers the costs, after those before it. */
  public static List<Costs> of(Cluster cluster, List<Move> moves) {
    Gains gains = new Gains(cluster);
    List<Costs> all = new ArrayList<>();
    moves.forEach(move -> all.add(gains.make(move)));
    return all;
  }

  private Costs make(Move move) {
    int group = group(move.container());
    double imbalance = imbalance();
    double local = local(group, move.from()) + local(group, move.to());
    step(move.container(), move.from(), -1);
    step(move.container(), move.to(), 1);
    return new Costs(
        imbalance - imbalance(), local(group, move.from()) + local(group, move.to()) - local);
  }

  private void step(int container, int host, int sign) {
    present.addTo(key(group(container), host), sign);
    resources.forEach(resource -> resource.count(host, -1));
    Arrays.setAll(
        used[host], r -> used[host][r] + sign * cluster.containers().demand()[container][r]);
    resources.forEach(resource -> resource.count(host, 1));
  }

  private double imbalance() {
    return resources.stream().mapToDouble(Unevenness::value).sum();
  }

  /** The group's communication that stays on the host. */
  private double local(int group, int host) {
    if (!measured) {
      int together = present.get(key(group, host));
      return together * (together - 1.0) / 2;
    }
    return flowsOf.getOrDefault(group, List.of()).stream()
        .mapToDouble(f -> f.weight() * Math.min(share(f.one(), host), share(f.other(), host)))
        .sum();
  }

  private double share(int service, int host) {
    return (double) present.get(key(service, host)) / Math.max(1, replicas[service]);
  }

  private int group(int container) {
    int service = cluster.containers().service()[container];
    return measured ? service : cluster.services().app()[service];
  }

  private long key(int group, int host) {
    return (long) group * used.length + host;
  }

  /** One resource's imbalance, from running sums over the hosts. */
  private final class Unevenness {
    private final int resource;
    private int hosts;
    private long inUse;
    private long capacity;
    private double shares;
    private double squares;

    Unevenness(int resource) {
      this.resource = resource;
      IntStream.range(0, used.length).forEach(host -> count(host, 1));
    }

    void count(int host, int sign) {
      long has = cluster.hosts().capacity()[host][resource];
      if (has > 0 && !cluster.hosts().closed().get(host)) {
        double share = (double) used[host][resource] / has;
        hosts += sign;
        inUse += sign * used[host][resource];
        capacity += sign * has;
        shares += sign * share;
        squares += sign * share * share;
      }
    }

    double value() {
      double joint = (double) inUse / capacity;
      return hosts == 0 ? 0 : (squares - 2 * joint * shares) / hosts + joint * joint;
    }
  }
}
