package dev.trimtab.connectors.simulation;

import static java.time.temporal.ChronoUnit.SECONDS;

import dev.trimtab.algorithms.rightsizing.Capacity;
import dev.trimtab.algorithms.rightsizing.Size;
import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.containers.Container;
import dev.trimtab.connectors.containers.ContainerCluster;
import dev.trimtab.connectors.containers.Health;
import dev.trimtab.connectors.containers.Selection;
import dev.trimtab.connectors.probes.Reading;
import dev.trimtab.connectors.simulation.StateFolder.Clock;
import dev.trimtab.connectors.simulation.batch.SimulatedBatch;
import dev.trimtab.connectors.simulation.cloud.SimulatedCloud;
import dev.trimtab.connectors.usage.UsageSource;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** Plays a scenario as a cluster. Time passes only when it is told to. Safe for many threads. */
public final class SimulatedCluster implements ContainerCluster, UsageSource {
  private static final List<Duration> PROBED_SPANS =
      List.of(Duration.ofMinutes(15), Duration.ofDays(1));

  private final Map<String, SimulatedContainer> containers = new LinkedHashMap<>();
  private final Faults faults = new Faults();
  private final StateFolder state;
  private final SimulatedPods pods;
  private final SimulatedCloud cloud;
  private final SimulatedBatch batch;
  private final SimulatedShares shares;
  private volatile Clock clock;

  private SimulatedCluster(StateFolder state, Scenario scenario, Clock clock) {
    this.state = state;
    this.clock = clock;
    this.pods = new SimulatedPods(state, scenario, this);
    this.cloud = new SimulatedCloud(state, scenario.start(), this::now, faults);
    this.batch = new SimulatedBatch(state, scenario.start(), this::now, faults);
    this.shares = new SimulatedShares(state, this);
    scenario.workloads().forEach(one -> containers.put(one.name(), new SimulatedContainer(one)));
  }

  /**
   * Starts the scenario, or resumes it where the folder left off. A folder serves one open cluster
   * at a time.
   *
   * @throws IllegalArgumentException if the folder holds another scenario or is damaged
   */
  public static SimulatedCluster open(Path stateFolder, Scenario scenario) {
    SimulatedCluster cluster = read(stateFolder, scenario);
    cluster.state.save(cluster.clock);
    return cluster;
  }

  /** As {@link #open}, but only to look at: nothing is written, and the folder may be in use. */
  public static SimulatedCluster read(Path stateFolder, Scenario scenario) {
    StateFolder state = new StateFolder(stateFolder);
    Clock clock = state.clock().orElse(new Clock(scenario.toString(), scenario.start()));
    if (!clock.scenario().equals(scenario.toString())) {
      throw new IllegalArgumentException(
          "%s holds %s, not %s. Use the same input as before, or another data folder."
              .formatted(stateFolder, clock.scenario(), scenario));
    }
    SimulatedCluster cluster = new SimulatedCluster(state, scenario, clock);
    cluster.faults.failWhileExists(stateFolder.resolve("outage"));
    // The settings may no longer name workers that were once resized.
    state.forEachEvent(
        event ->
            Optional.ofNullable(cluster.containers.get(event.container()))
                .ifPresent(container -> container.apply(event)));
    return cluster;
  }

  /** How many writes each container has accepted, if any. The cluster need not be running. */
  public static Map<String, Integer> writeCounts(Path stateFolder) {
    Map<String, Integer> counts = new HashMap<>();
    new StateFolder(stateFolder)
        .forEachEvent(
            event -> {
              if (event.kind() == Event.Kind.WRITE) {
                counts.merge(event.container(), 1, Integer::sum);
              }
            });
    return counts;
  }

  public Instant now() {
    return clock.now();
  }

  public synchronized void advance(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("The clock cannot go back, got " + time);
    }
    Clock later = new Clock(clock.scenario(), now().plus(time));
    state.save(later);
    clock = later;
  }

  @Override
  public List<Container> list(Selection selection) {
    faults.onCall();
    long now = second();
    return containers.values().stream()
        .map(container -> container.describe(now))
        .filter(selection::matches)
        .toList();
  }

  @Override
  public Optional<Container> find(String name) {
    faults.onCall();
    return Optional.ofNullable(containers.get(name)).map(found -> found.describe(second()));
  }

  @Override
  public Capacity capacity(Set<String> namespaces) {
    return Capacity.UNBOUNDED;
  }

  @Override
  public boolean resize(String name, Size expected, Size wanted) {
    return faults.aroundWrite(() -> compareAndSet(name, expected, wanted));
  }

  @Override
  public Map<String, Health> health(Map<String, Size> sizes, Instant from, Instant to) {
    return health(sizes.keySet(), from, to);
  }

  Map<String, Health> health(Collection<String> names, Instant from, Instant to) {
    return read(names, from, to, SimulatedContainer::health);
  }

  @Override
  public Map<String, List<Usage>> history(Collection<String> names, Instant from, Instant to) {
    return read(names, from, to, SimulatedContainer::history);
  }

  /** Calls the cluster as a plan would, and finds its newest sample. */
  public Reading probe() {
    faults.onCall();
    Instant now = now();
    long end = secondAtOrAfter(now);
    for (Duration span : PROBED_SPANS) {
      OptionalLong newest =
          containers.values().stream()
              .flatMap(container -> container.history(end - span.toSeconds(), end).stream())
              .flatMap(usage -> Stream.of(usage.cpuCores(), usage.memoryBytes()))
              .flatMapToLong(Series::times)
              .max();
      if (newest.isPresent()) {
        return Reading.up("Containers: " + containers.size() + ".")
            .withData(Instant.ofEpochSecond(newest.getAsLong()), now);
      }
    }
    return Reading.down("No container has a sample from the last day. Check the usage file.");
  }

  /** How far a rollout has come. */
  public List<Replica> replicas(String name) {
    return existing(name).replicas(second());
  }

  /** The same cluster's hosts and pods. */
  public SimulatedPods pods() {
    return pods;
  }

  /** The same cluster's hypervisors and VMs. */
  public SimulatedCloud cloud() {
    return cloud;
  }

  /** The same cluster's batch queue, with its sun and battery. */
  public SimulatedBatch batch() {
    return batch;
  }

  /** The same cluster's namespaces for projects. */
  public SimulatedShares shares() {
    return shares;
  }

  public Faults faults() {
    return faults;
  }

  /** Someone else sets the size. It does not count as a write. */
  public void editOutside(String name, Size size) {
    commit(Event.Kind.OUTSIDE_EDIT, name, size);
  }

  /** Kills a replica. It takes a second, so that the health up to now already shows it. */
  public synchronized void oomKill(String name) {
    commit(Event.Kind.OOM_KILL, name, existing(name).size());
    advance(Duration.ofSeconds(1));
  }

  private synchronized boolean compareAndSet(String name, Size expected, Size wanted) {
    boolean asExpected = containers.containsKey(name) && existing(name).size().equals(expected);
    if (asExpected) {
      commit(Event.Kind.WRITE, name, wanted);
    }
    return asExpected;
  }

  private synchronized void commit(Event.Kind kind, String name, Size size) {
    SimulatedContainer container = existing(name);
    Event event = new Event(kind, second(), name, size);
    state.append(event);
    container.apply(event);
  }

  private interface Query<T> {
    T of(SimulatedContainer container, long from, long to);
  }

  private <T> Map<String, T> read(
      Collection<String> names, Instant from, Instant to, Query<T> query) {
    faults.onCall();
    long end = Math.min(secondAtOrAfter(to), second());
    Map<String, T> readings = new LinkedHashMap<>();
    names.stream()
        .filter(containers::containsKey)
        .forEach(name -> readings.put(name, query.of(existing(name), secondAtOrAfter(from), end)));
    return readings;
  }

  private SimulatedContainer existing(String name) {
    SimulatedContainer container = containers.get(name);
    if (container == null) {
      throw new IllegalArgumentException("The simulated cluster has no container " + name);
    }
    return container;
  }

  /** Samples and events fall on whole seconds. */
  private long second() {
    return secondAtOrAfter(now());
  }

  private static long secondAtOrAfter(Instant time) {
    return time.getEpochSecond() + (time.equals(time.truncatedTo(SECONDS)) ? 0 : 1);
  }
}
