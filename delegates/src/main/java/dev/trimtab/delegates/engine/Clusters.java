package dev.trimtab.delegates.engine;

import dev.trimtab.connectors.probes.Probe;
import dev.trimtab.connectors.probes.ProbeSource;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.connectors.tables.RequestsFile;
import dev.trimtab.connectors.tables.UsageFile;
import dev.trimtab.delegates.engine.settings.ClusterSettings;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.kinds.rightsizing.ContainerSite;
import dev.trimtab.delegates.kinds.rightsizing.Workers;
import dev.trimtab.delegates.loop.ClusterTime;
import dev.trimtab.delegates.loop.Refusal;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.springframework.beans.factory.annotation.Autowired;

/** The clusters that the settings name, connected. */
public final class Clusters implements ProbeSource {
  private final Map<String, ClusterTime> times = new TreeMap<>();
  private final Map<String, SimulatedCluster> simulated = new TreeMap<>();

  private Optional<Workers> workers = Optional.empty();

  @Autowired
  Clusters(TrimtabSettings settings, Stores stores) {
    workers =
        declaredWorkers(settings)
            .map(
                declared ->
                    new Workers(declared.getKey(), declared.getValue(), stores.independent()));
    settings.clusters().keySet().forEach(name -> connect(name, settings, SimulatedCluster::open));
  }

  private Clusters() {}

  /** Writes nothing. A cluster that cannot be opened is reported, and keeps only its name. */
  static Clusters toLookAt(TrimtabSettings settings, Consumer<String> problems) {
    Clusters clusters = new Clusters();
    try {
      declaredWorkers(settings);
    } catch (IllegalArgumentException e) {
      problems.accept(String.valueOf(e.getMessage()));
    }
    for (String name : settings.clusters().keySet()) {
      try {
        clusters.connect(name, settings, SimulatedCluster::read);
      } catch (BadInputException | IllegalArgumentException | UncheckedIOException e) {
        problems.accept("trimtab.clusters." + name + ": " + e.getMessage());
        clusters.times.put(name, new ClusterTime(InstantSource.system(), List.of()));
      }
    }
    return clusters;
  }

  @Override
  public List<Probe> probes() {
    return simulated.entrySet().stream()
        .map(one -> new Probe(Optional.of(one.getKey()), "simulator", one.getValue()::probe))
        .toList();
  }

  public Map<String, SimulatedCluster> simulated() {
    return Collections.unmodifiableMap(simulated);
  }

  Map<String, ClusterTime> times() {
    return Collections.unmodifiableMap(times);
  }

  /** Empty unless a cluster's settings name them. */
  public Optional<Workers> workers() {
    return workers;
  }

  /** Workers go by their cluster's clock, whatever their own say. */
  public Instant now(Workers pool) {
    return containerSite(pool.cluster()).clock().instant();
  }

  public ContainerSite containerSite(String name) {
    SimulatedCluster cluster = simulated.get(name);
    if (cluster == null) {
      throw Refusal.invalid("The settings have no cluster '" + name + "' that runs containers.");
    }
    ContainerSite site = new ContainerSite(cluster, cluster, cluster::now);
    return workersIn(name).map(site::with).orElse(site);
  }

  private Optional<Workers> workersIn(String cluster) {
    return workers.filter(pool -> pool.cluster().equals(cluster));
  }

  /** The cluster and the container. There is one queue, so there is one pool. */
  private static Optional<Map.Entry<String, String>> declaredWorkers(TrimtabSettings settings) {
    SortedMap<String, String> declared = new TreeMap<>();
    settings
        .clusters()
        .forEach(
            (name, cluster) ->
                Optional.ofNullable(cluster.workers())
                    .ifPresent(container -> declared.put(name, container)));
    if (declared.size() > 1) {
      throw new IllegalArgumentException(
          "trimtab.clusters: only one cluster may name workers, but these do: "
              + String.join(", ", declared.keySet()));
    }
    return declared.entrySet().stream().findFirst();
  }

  private void connect(
      String name, TrimtabSettings settings, BiFunction<Path, Scenario, SimulatedCluster> opener) {
    ClusterSettings cluster = Objects.requireNonNull(settings.clusters().get(name));
    Path folder = settings.dataFolder().resolve("simulation").resolve(name);
    Scenario scenario = scenario(cluster);
    SimulatedCluster simulation =
        opener.apply(
            folder,
            workersIn(name)
                .map(pool -> scenario.withWorkers(pool.container(), pool))
                .orElse(scenario));
    simulated.put(name, simulation);
    times.put(name, new ClusterTime(simulation::now, cluster.changeWindows()));
  }

  private static Scenario scenario(ClusterSettings cluster) {
    if (cluster.usage() == null) {
      return Scenario.generated();
    }
    return Scenario.recorded(
        UsageFile.read(Path.of(cluster.usage())),
        cluster.requests() == null ? Map.of() : RequestsFile.read(Path.of(cluster.requests())));
  }
}
