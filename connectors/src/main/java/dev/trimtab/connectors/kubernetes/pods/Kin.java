package dev.trimtab.connectors.kubernetes.pods;

import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.scheduling.LabelIndex;
import dev.trimtab.algorithms.scheduling.Placement;
import dev.trimtab.algorithms.scheduling.Requirement;
import dev.trimtab.algorithms.scheduling.Selector;
import dev.trimtab.connectors.kubernetes.LivePod;
import dev.trimtab.connectors.kubernetes.Ref;
import dev.trimtab.connectors.kubernetes.pods.Needs.Peers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorts pods into services: those of one workload that no rule can tell apart. */
final class Kin {
  /** Lets a selector ask for a namespace. No real label has this key. */
  private static final String NAMESPACE = "(namespace)";

  /**
   * @param labels only those that some rule looks at
   * @param active a pod that is being deleted still repels others, but attracts none
   */
  record Traits(
      Ref workload,
      String application,
      Map<String, String> labels,
      Needs needs,
      List<List<Placement.Term>> reach,
      boolean active) {}

  private final int[] serviceOf;
  private final List<Traits> traits = new ArrayList<>();
  private final List<List<Candidate>> members = new ArrayList<>();
  private final BitSet free = new BitSet();
  private final Map<Integer, String> pins = new HashMap<>();
  private final LabelIndex services;
  private final List<String> namespaceNames;
  private final LabelIndex namespaces;
  private final Map<Peers, int[]> matches = new HashMap<>();

  Kin(List<Candidate> pods, Collection<Snapshot.Namespace> allNamespaces) {
    Set<String> read =
        pods.stream().flatMap(pod -> pod.tenant().needs().labelsRead()).collect(toSet());
    Map<Traits, Integer> known = new HashMap<>();
    serviceOf = new int[pods.size()];
    for (int i = 0; i < pods.size(); i++) {
      Traits own = traits(pods.get(i), read);
      serviceOf[i] = known.computeIfAbsent(own, any -> known.size());
      if (serviceOf[i] == traits.size()) {
        traits.add(own);
        members.add(new ArrayList<>());
      }
      members.get(serviceOf[i]).add(pods.get(i));
      if (pods.get(i).whyPinned().isEmpty()) {
        free.set(serviceOf[i]);
      }
    }
    services =
        new LabelIndex(
            traits.stream().map(one -> placed(one.labels(), one.workload().namespace())).toList());
    namespaceNames = allNamespaces.stream().map(Snapshot.Namespace::name).toList();
    namespaces = new LabelIndex(allNamespaces.stream().map(Snapshot.Namespace::labels).toList());
  }

  /** A pod's labels, for the selectors of {@link #within}. */
  static Map<String, String> placed(Map<String, String> labels, String namespace) {
    Map<String, String> all = new HashMap<>(labels);
    all.put(NAMESPACE, namespace);
    return Map.copyOf(all);
  }

  static Selector within(List<String> namespaces) {
    return new Selector(List.of(new Requirement(NAMESPACE, "In", namespaces)));
  }

  int count() {
    return traits.size();
  }

  int[] serviceOf() {
    return serviceOf;
  }

  Traits traits(int service) {
    return traits.get(service);
  }

  Needs needs(int service) {
    return traits.get(service).needs();
  }

  List<Candidate> members(int service) {
    return members.get(service);
  }

  /** Where its pods run now. */
  IntStream hosts(int service) {
    return members(service).stream().mapToInt(Candidate::host).filter(h -> h != Containers.NOWHERE);
  }

  /** Whether a plan may put any of its pods somewhere. */
  boolean isFree(int service) {
    return free.get(service);
  }

  /** For a rule that the model cannot state. */
  void pin(int service, String why) {
    pins.putIfAbsent(service, why);
    free.clear(service);
  }

  Optional<String> whyPinned(int service) {
    return Optional.ofNullable(pins.get(service));
  }

  /** The services, in rising order. */
  IntStream matching(Peers peers) {
    return Arrays.stream(
        matches.computeIfAbsent(peers, any -> services.matching(selector(peers)).toArray()));
  }

  /** Those of {@link #matching} whose pods are not being deleted. */
  IntStream staying(Peers peers) {
    return matching(peers).filter(service -> traits(service).active());
  }

  private Selector selector(Peers peers) {
    if (peers.namespaceSelector().equals(Selector.EVERYTHING)) {
      return peers.selector();
    }
    Stream<String> selected =
        namespaces.matching(peers.namespaceSelector()).mapToObj(namespaceNames::get);
    return peers
        .selector()
        .and(within(Stream.concat(peers.namespaces().stream(), selected).toList()));
  }

  private static Traits traits(Candidate pod, Set<String> read) {
    LivePod live = pod.tenant().pod();
    Map<String, String> labels = new HashMap<>(live.labels());
    labels.keySet().retainAll(read);
    return new Traits(
        live.workload(),
        pod.tenant().application(),
        labels,
        pod.tenant().needs(),
        pod.reach(),
        live.active());
  }
}
