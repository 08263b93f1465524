package dev.trimtab.connectors.kubernetes.pods;

import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Topology;
import dev.trimtab.algorithms.scheduling.LabelIndex;
import dev.trimtab.algorithms.scheduling.Placement;
import dev.trimtab.algorithms.scheduling.Requirement;
import dev.trimtab.algorithms.scheduling.Selector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sets and divisions of the nodes. Each is worked out once and then shared, so nobody may change
 * one.
 */
final class Machines {
  static final String ZONE = "topology.kubernetes.io/zone";

  private record Division(String key, BitSet among, int leastDomains) {}

  private final List<Machine> all;
  private final LabelIndex index;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Map<List<Placement.Term>, BitSet> selected = new HashMap<>();
  private final Map<Map.Entry<List<Placement.Toleration>, Boolean>, BitSet> tolerated =
      new HashMap<>();
  private final Map<Division, Topology> topologies = new HashMap<>();
  private final Map<Map.Entry<String, BitSet>, Integer> spans = new HashMap<>();
  private final BitSet everywhere;
  private final BitSet open;

  Machines(List<Machine> all) {
    this.all = all;
    index = new LabelIndex(all.stream().map(machine -> machine.node().labels()).toList());
    all.forEach(machine -> positions.put(machine.name(), positions.size()));
    everywhere = where(host -> true);
    open = where(host -> all.get(host).host().whyClosed().isEmpty());
  }

  int count() {
    return all.size();
  }

  Machine get(int host) {
    return all.get(host);
  }

  int indexOf(String name) {
    return positions.getOrDefault(name, Containers.NOWHERE);
  }

  BitSet everywhere() {
    return everywhere;
  }

  BitSet open() {
    return open;
  }

  BitSet where(IntPredicate test) {
    return setOf(IntStream.range(0, all.size()).filter(test));
  }

  BitSet having(String label) {
    return labelled(new Selector(List.of(new Requirement(label, "Exists", List.of()))));
  }

  BitSet labelled(Map<String, String> labels) {
    return labels.isEmpty() ? everywhere : labelled(Selector.EVERYTHING.and("In", labels));
  }

  private BitSet labelled(Selector selector) {
    return matching(List.of(new Placement.Term(selector.requirements(), List.of())));
  }

  /** Those that match any of the terms, or all if there is none. */
  BitSet matching(List<Placement.Term> terms) {
    return terms.isEmpty()
        ? everywhere
        : selected.computeIfAbsent(
            terms, any -> setOf(terms.stream().flatMapToInt(this::matchingOne)));
  }

  private IntStream matchingOne(Placement.Term term) {
    return index
        .matching(new Selector(term.onLabels()))
        .filter(host -> term.matches(all.get(host).node()));
  }

  /**
   * @param gladly whether it must tolerate the taints that are mere preferences too
   */
  BitSet tolerating(Placement pod, boolean gladly) {
    return tolerated.computeIfAbsent(
        Map.entry(pod.tolerations(), gladly),
        any ->
            where(
                host ->
                    all.get(host).node().taints().stream()
                        .filter(taint -> gladly || taint.repels())
                        .allMatch(pod::tolerates)));
  }

  Topology by(String key) {
    return by(key, everywhere, 0);
  }

  /** With fewer domains than the least, one more stays empty for ever, as minDomains has it. */
  Topology by(String key, BitSet among, int leastDomains) {
    return topologies.computeIfAbsent(new Division(key, among, leastDomains), this::divide);
  }

  /** How many domains these hosts are in. */
  int span(String key, BitSet hosts) {
    int[] domainOf = by(key).domainOf();
    return spans.computeIfAbsent(
        Map.entry(key, hosts),
        any ->
            setOf(hosts.stream().map(h -> domainOf[h]).filter(d -> d != Topology.NONE))
                .cardinality());
  }

  static BitSet setOf(IntStream members) {
    return members.collect(BitSet::new, BitSet::set, BitSet::or);
  }

  static BitSet common(BitSet one, Stream<BitSet> others) {
    BitSet common = (BitSet) one.clone();
    others.forEach(common::and);
    return common;
  }

  private Topology divide(Division division) {
    Map<String, Integer> domains = new LinkedHashMap<>();
    int[] domainOf = new int[all.size()];
    for (int host = 0; host < domainOf.length; host++) {
      String value = all.get(host).node().labels().get(division.key());
      domainOf[host] =
          value == null || !division.among().get(host)
              ? Topology.NONE
              : domains.computeIfAbsent(value, any -> domains.size());
    }
    List<String> names = new ArrayList<>(domains.keySet());
    if (names.size() < division.leastDomains()) {
      names.add("(one that minDomains asks for)");
    }
    String name = division.key().substring(division.key().indexOf('/') + 1);
    return new Topology(name.equals("hostname") ? "host" : name, List.copyOf(names), domainOf);
  }
}
