package dev.trimtab.connectors.simulation;

import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.shares.Allotment;
import dev.trimtab.connectors.shares.ShareCluster;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Projects' namespaces. An hour after a quota is set, a team's pods request half of it. */
public final class SimulatedShares implements ShareCluster {
  private static final String FILE = "shares.json";
  private static final Duration TIME_TO_SETTLE_IN = Duration.ofHours(1);

  record Space(Optional<String> project, Optional<Resources> quota, Instant since) {}

  record Spaces(Map<String, Space> byName) {}

  private final StateFolder folder;
  private final SimulatedCluster cluster;

  SimulatedShares(StateFolder folder, SimulatedCluster cluster) {
    this.folder = folder;
    this.cluster = cluster;
  }

  @Override
  public Resources capacity() {
    return cluster.pods().openCapacity();
  }

  @Override
  public List<Allotment> list() {
    return all().stream().filter(one -> one.project().isPresent()).toList();
  }

  @Override
  public Optional<Allotment> find(String namespace) {
    return all().stream().filter(one -> one.namespace().equals(namespace)).findFirst();
  }

  @Override
  public boolean allot(String namespace, String project, Resources quota) {
    return cluster.faults().aroundWrite(() -> setIfOwn(namespace, project, quota));
  }

  /** Someone else makes the namespace, or changes its label or quota. */
  public synchronized void editOutside(
      String namespace, Optional<String> project, Optional<Resources> quota) {
    Map<String, Space> spaces = spaces();
    spaces.put(namespace, new Space(project, quota, cluster.now()));
    folder.save(FILE, new Spaces(spaces));
  }

  private synchronized boolean setIfOwn(String namespace, String project, Resources quota) {
    Space found = spaces().get(namespace);
    boolean own = found == null || found.project().equals(Optional.of(project));
    if (own) {
      editOutside(namespace, Optional.of(project), Optional.of(quota));
    }
    return own;
  }

  private List<Allotment> all() {
    cluster.faults().onCall();
    return spaces().entrySet().stream().map(one -> seen(one.getKey(), one.getValue())).toList();
  }

  private Allotment seen(String namespace, Space space) {
    Resources requested =
        space
            .quota()
            .filter(any -> !cluster.now().isBefore(space.since().plus(TIME_TO_SETTLE_IN)))
            .map(quota -> new Resources(quota.millicores() / 2, quota.memoryBytes() / 2))
            .orElse(Resources.NONE);
    return new Allotment(
        namespace, space.project(), space.quota(), space.quota().isPresent(), requested);
  }

  private synchronized Map<String, Space> spaces() {
    return new TreeMap<>(folder.read(FILE, Spaces.class).map(Spaces::byName).orElse(Map.of()));
  }
}
