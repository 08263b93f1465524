package dev.trimtab.connectors.kubernetes.pods;

import dev.trimtab.algorithms.placement.model.Hosts;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import dev.trimtab.algorithms.scheduling.Placement;
import dev.trimtab.algorithms.scheduling.Selector;
import dev.trimtab.connectors.kubernetes.pods.Needs.PodTerm;
import dev.trimtab.connectors.kubernetes.pods.Needs.Port;
import dev.trimtab.connectors.kubernetes.pods.Needs.Spread;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** States kube-scheduler's filters in the model, and pins the pods whose rules it cannot state. */
final class HardRules {
  private final Kin kin;
  private final Machines machines;
  private final RuleBook book;

  HardRules(Kin kin, Machines machines) {
    this.kin = kin;
    this.machines = machines;
    this.book = new RuleBook(kin, machines);
    for (int service = 0; service < kin.count(); service++) {
      if (kin.isFree(service)) {
        stateNodes(service);
      }
      stateAffinity(service);
      stateSpreads(service);
      for (PodTerm term : required(kin.needs(service).antiAffinity())) {
        book.keepApart(service, term, other -> true);
      }
    }
  }

  /** The open hosts that the service may use, whatever runs there. */
  BitSet usable(int service) {
    return book.allowed(service, machines.open());
  }

  List<Rule> rules(Hosts hosts) {
    List<Rule> rules = book.rules();
    List<Rule.Limit> clashes = portClashes();
    if (!clashes.isEmpty()) {
      rules.add(new Rule.Interference(Topology.of(hosts), clashes));
    }
    return rules;
  }

  private void stateNodes(int service) {
    Needs needs = kin.needs(service);
    Placement placement = needs.placement();
    book.allow(service, "its node selector", machines.labelled(placement.nodeSelector()));
    book.allow(service, "its node affinity", machines.matching(placement.affinity()));
    book.allow(service, "a taint that it does not tolerate", machines.tolerating(placement, false));
    needs
        .os()
        .map(os -> machines.labelled(Map.of("kubernetes.io/os", os)))
        .ifPresent(hosts -> book.allow(service, "its operating system", hosts));
    for (List<Placement.Term> reach : kin.traits(service).reach()) {
      book.allow(service, "the place of its volume", machines.matching(reach));
    }
  }

  /** The scheduler counts only the pods that match all the terms at once. */
  private void stateAffinity(int service) {
    List<PodTerm> terms = required(kin.needs(service).affinity());
    if (terms.isEmpty() || !kin.traits(service).active()) {
      return;
    }
    BitSet partners =
        terms.stream()
            .map(term -> Machines.setOf(kin.staying(term.peers())))
            .reduce((one, other) -> Machines.common(one, Stream.of(other)))
            .orElseThrow();
    for (PodTerm term : terms) {
      String key = term.topologyKey();
      book.allow(service, "its pod affinity", machines.having(key));
      if (partners.get(service)) {
        stayAmongItsOwn(service, partners, key);
      } else {
        book.keepNear(service, key, partners.stream().toArray());
      }
    }
  }

  /** A pod is no partner to itself, which the model can say only if they all share one domain. */
  private void stayAmongItsOwn(int service, BitSet partners, String key) {
    if (!kin.isFree(service)) {
      return;
    }
    List<String> domains =
        partners.stream()
            .flatMap(kin::hosts)
            .mapToObj(host -> machines.get(host).node().labels().get(key))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    if (domains.size() == 1) {
      book.allow(service, "its pod affinity", machines.labelled(Map.of(key, domains.get(0))));
    } else {
      kin.pin(
          service,
          "Its pod affinity draws it to its own kind, so its place depends on which starts first.");
    }
  }

  private void stateSpreads(int service) {
    List<Spread> spreads = kin.needs(service).spreads().stream().filter(Spread::required).toList();
    if (spreads.isEmpty() || !kin.traits(service).active()) {
      return;
    }
    spreads.forEach(
        spread ->
            book.allow(service, "its topology spread", machines.having(spread.topologyKey())));
    BitSet keyed =
        Machines.common(
            machines.everywhere(), spreads.stream().map(one -> machines.having(one.topologyKey())));
    for (Spread spread : spreads) {
      // The scheduler counts no pod for an empty selector.
      if (!spread.peers().selector().equals(Selector.EVERYTHING)) {
        book.keepEven(service, spread, keyed);
        int[] counted = kin.matching(spread.peers()).toArray();
        if (counted.length > 0 && Arrays.binarySearch(counted, service) < 0) {
          kin.pin(service, "Its topology spread counts other pods but not itself.");
        }
      }
    }
  }

  private List<Rule.Limit> portClashes() {
    Map<String, List<Map.Entry<Port, Integer>>> holders = new HashMap<>();
    for (int service = 0; service < kin.count(); service++) {
      for (Port port : kin.needs(service).ports()) {
        holders
            .computeIfAbsent(port.number(), any -> new ArrayList<>())
            .add(Map.entry(port, service));
      }
    }
    List<Rule.Limit> clashes = new ArrayList<>();
    for (int service : IntStream.range(0, kin.count()).filter(kin::isFree).toArray()) {
      for (Port port : kin.needs(service).ports()) {
        holders.getOrDefault(port.number(), List.of()).stream()
            .filter(holder -> holder.getKey().clashesWith(port))
            .forEach(holder -> clashes.add(new Rule.Limit(service, holder.getValue(), 0)));
      }
    }
    return clashes.stream().distinct().toList();
  }

  private static List<PodTerm> required(List<PodTerm> terms) {
    return terms.stream().filter(PodTerm::required).toList();
  }
}
