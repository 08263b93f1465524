package dev.trimtab.connectors.kubernetes.pods;

import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.scheduling.Placement;
import dev.trimtab.connectors.kubernetes.pods.Needs.PodTerm;
import dev.trimtab.connectors.kubernetes.pods.Needs.Spread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Gathers what pods ask for, either firmly or as a preference, into few rules of the model. */
final class RuleBook {
  private record Evenness(Needs.Peers peers, String key, BitSet among, int domains, int most) {}

  private final Kin kin;
  private final Machines machines;
  private final List<List<Rule.Filter>> filters;
  private final Map<String, Set<Rule.Limit>> limits = new TreeMap<>();
  private final Map<String, List<Rule.Need>> needs = new TreeMap<>();
  private final Set<Evenness> skews = new LinkedHashSet<>();

  RuleBook(Kin kin, Machines machines) {
    this.kin = kin;
    this.machines = machines;
    filters = Stream.<List<Rule.Filter>>generate(ArrayList::new).limit(kin.count()).toList();
  }

  void allow(int service, String name, BitSet hosts) {
    if (hosts.cardinality() < machines.count()) {
      filters.get(service).add(new Rule.Filter(name, hosts));
    }
  }

  /** Those of the hosts that the service's filters allow so far. */
  BitSet allowed(int service, BitSet hosts) {
    return Machines.common(hosts, filters.get(service).stream().map(Rule.Filter::allowed));
  }

  /** Keeps the service and the term's pods apart, whichever of them arrives. */
  void keepApart(int service, PodTerm term, IntPredicate concerned) {
    kin.matching(term.peers())
        .filter(concerned)
        .filter(other -> kin.isFree(service) || kin.isFree(other))
        .forEach(
            other ->
                limits
                    .computeIfAbsent(term.topologyKey(), key -> new LinkedHashSet<>())
                    .add(new Rule.Limit(service, other, 0)));
  }

  /** The service follows the others, and they do not leave it behind. */
  void keepNear(int service, String key, int[] anyOf) {
    if (kin.isFree(service) || Arrays.stream(anyOf).anyMatch(kin::isFree)) {
      needs.computeIfAbsent(key, any -> new ArrayList<>()).add(new Rule.Need(service, anyOf));
    }
  }

  /**
   * @param keyed the hosts that have the keys of all the pod's constraints of this firmness
   */
  void keepEven(int service, Spread spread, BitSet keyed) {
    if (kin.matching(spread.peers()).noneMatch(kin::isFree)) {
      return;
    }
    Placement placement = kin.needs(service).placement();
    BitSet among = (BitSet) keyed.clone();
    if (spread.honoursAffinity()) {
      among.and(machines.labelled(placement.nodeSelector()));
      among.and(machines.matching(placement.affinity()));
    }
    if (spread.honoursTaints()) {
      among.and(machines.tolerating(placement, false));
    }
    skews.add(
        new Evenness(
            spread.peers(), spread.topologyKey(), among, spread.minDomains(), spread.maxSkew()));
  }

  List<Rule> rules() {
    List<Rule> rules = new ArrayList<>();
    if (filters.stream().anyMatch(own -> !own.isEmpty())) {
      rules.add(new Rule.Eligibility(filters));
    }
    limits.forEach(
        (key, all) -> rules.add(new Rule.Interference(machines.by(key), List.copyOf(all))));
    needs.forEach((key, all) -> rules.add(new Rule.CoLocation(machines.by(key), all)));
    for (Evenness skew : skews) {
      rules.add(
          new Rule.Skew(
              machines.by(skew.key(), skew.among(), skew.domains()),
              Machines.setOf(kin.staying(skew.peers())),
              skew.most()));
    }
    return rules;
  }
}
