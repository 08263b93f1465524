package dev.trimtab.connectors.kubernetes.pods;

import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.scheduling.Selector;
import dev.trimtab.connectors.kubernetes.pods.Needs.Liking;
import dev.trimtab.connectors.kubernetes.pods.Needs.PodTerm;
import dev.trimtab.connectors.kubernetes.pods.Needs.Spread;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Rules that keep a plan from giving up what kube-scheduler merely prefers. */
final class Preferences {
  private static final List<String> PLATFORM = List.of("kubernetes.io/os", "kubernetes.io/arch");

  private record Taste(List<Liking> likings, BitSet usable, int least) {}

  private final Kin kin;
  private final Machines machines;
  private final RuleBook book;
  private final int[] mostOnAHost;
  private final Map<String, int[]> leastDomains = new TreeMap<>();
  private final Map<Taste, BitSet> liked = new HashMap<>();

  private Preferences(Kin kin, Machines machines) {
    this.kin = kin;
    this.machines = machines;
    this.book = new RuleBook(kin, machines);
    this.mostOnAHost = IntStream.range(0, kin.count()).map(s -> kin.members(s).size()).toArray();
  }

  static List<Rule> of(Kin kin, Machines machines, HardRules hard) {
    Preferences preferences = new Preferences(kin, machines);
    for (int service = 0; service < kin.count(); service++) {
      if (kin.isFree(service)) {
        preferences.stateReplicas(service, preferences.stateNodes(service, hard.usable(service)));
      }
      preferences.stateNeighbours(service);
    }
    return preferences.rules();
  }

  /** Returns the hosts that remain. A preference that no host meets is none. */
  private BitSet stateNodes(int service, BitSet usable) {
    Needs needs = kin.needs(service);
    BitSet left = (BitSet) usable.clone();
    narrow(service, left, "the platform that it runs on now", machines.labelled(platform(service)));
    narrow(service, left, "a PreferNoSchedule taint", machines.tolerating(needs.placement(), true));
    if (!needs.likings().isEmpty()) {
      int least =
          kin.hosts(service)
              .map(host -> score(needs.likings(), host))
              .max()
              .orElse(Integer.MAX_VALUE);
      Taste taste = new Taste(needs.likings(), (BitSet) left.clone(), least);
      narrow(
          service, left, "its preferred node affinity", liked.computeIfAbsent(taste, this::liked));
    }
    return left;
  }

  private void narrow(int service, BitSet left, String name, BitSet hosts) {
    if (left.intersects(hosts)) {
      left.and(hosts);
      book.allow(service, name, hosts);
    }
  }

  /** An image that runs on one architecture may not exist for another. */
  private Map<String, String> platform(int service) {
    Map<String, String> platform = new HashMap<>();
    for (String key : PLATFORM) {
      List<String> values =
          kin.hosts(service)
              .mapToObj(host -> machines.get(host).node().labels().getOrDefault(key, ""))
              .distinct()
              .toList();
      if (values.size() == 1 && !values.get(0).isEmpty()) {
        platform.put(key, values.get(0));
      }
    }
    return platform;
  }

  /** As good as the best host that it has, or else as the best that it can have. */
  private BitSet liked(Taste taste) {
    int best = taste.usable().stream().map(host -> score(taste.likings(), host)).max().orElse(0);
    return machines.where(host -> score(taste.likings(), host) >= Math.min(best, taste.least()));
  }

  private int score(List<Liking> likings, int host) {
    return likings.stream()
        .filter(liking -> liking.term().matches(machines.get(host).node()))
        .mapToInt(Liking::weight)
        .sum();
  }

  /**
   * The scheduler spreads any workload's replicas over hosts and zones, unless they follow pods.
   */
  private void stateReplicas(int service, BitSet usable) {
    Needs needs = kin.needs(service);
    int replicas = kin.members(service).size();
    if (replicas == 1) {
      return;
    }
    List<String> keys = new ArrayList<>();
    if (needs.affinity().isEmpty()) {
      int hosts = Math.max(1, usable.cardinality());
      mostOnAHost[service] = (replicas + hosts - 1) / hosts;
      keys.add(Machines.ZONE);
    }
    needs.antiAffinity().stream()
        .filter(term -> !term.required() && matches(term.peers(), service))
        .forEach(term -> keys.add(term.topologyKey()));
    for (String key : keys) {
      int least = Math.min(replicas, machines.span(key, usable));
      if (least > 1) {
        leastDomains.computeIfAbsent(key, any -> new int[kin.count()])[service] = least;
      }
    }
  }

  private void stateNeighbours(int service) {
    Needs needs = kin.needs(service);
    for (PodTerm term : needs.antiAffinity()) {
      if (!term.required()) {
        // More replicas than domains cannot all be apart, so those are spread instead.
        book.keepApart(service, term, other -> other != service);
      }
    }
    for (PodTerm term : needs.affinity()) {
      int[] partners = kin.staying(term.peers()).toArray();
      if (!term.required() && partners.length > 0 && !matches(term.peers(), service)) {
        book.keepNear(service, term.topologyKey(), partners);
      }
    }
    for (Spread spread : needs.spreads()) {
      if (!spread.required() && !spread.peers().selector().equals(Selector.EVERYTHING)) {
        book.keepEven(service, spread, machines.open());
      }
    }
  }

  private boolean matches(Needs.Peers peers, int service) {
    return kin.matching(peers).anyMatch(other -> other == service);
  }

  private List<Rule> rules() {
    List<Rule> rules = book.rules();
    rules.add(new Rule.Conflict(mostOnAHost));
    int[] itself = IntStream.range(0, kin.count()).toArray();
    leastDomains.forEach(
        (key, least) -> rules.add(new Rule.Spread(machines.by(key), itself, least)));
    return rules;
  }
}
