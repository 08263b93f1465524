package dev.trimtab.delegates.engine;

import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.kubernetes.MetricsSampler;
import dev.trimtab.connectors.probes.Probe;
import dev.trimtab.connectors.probes.ProbeSource;
import dev.trimtab.connectors.shares.ShareCluster;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.engine.settings.ClusterSettings;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.kinds.placement.PodSite;
import dev.trimtab.delegates.kinds.rightsizing.ContainerSite;
import dev.trimtab.delegates.kinds.rightsizing.Workers;
import dev.trimtab.delegates.loop.ClusterTime;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.power.CloudSite;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.beans.factory.annotation.Autowired;

/** The clusters that the settings name. None is called until it is used, so any may be down. */
public final class Clusters implements ProbeSource {
  private final Map<String, ClusterTime> times = new TreeMap<>();
  private final Map<String, Sites> sites = new TreeMap<>();
  private final Map<String, SimulatedCluster> simulated = new TreeMap<>();
  private final Path data;
  private final Store store;
  private final Optional<Workers> workers;
  private final BiFunction<Path, Scenario, SimulatedCluster> simulator;

  @Autowired
  Clusters(TrimtabSettings settings, Stores stores) {
    this(settings, stores.independent(), SimulatedCluster::open);
    new TreeMap<>(settings.clusters()).forEach(this::add);
  }

  private Clusters(
      TrimtabSettings settings,
      Store store,
      BiFunction<Path, Scenario, SimulatedCluster> simulator) {
    this.data = settings.dataFolder();
    this.store = store;
    this.simulator = simulator;
    this.workers =
        settings.clusters().entrySet().stream()
            .flatMap(
                cluster ->
                    Optional.ofNullable(cluster.getValue().workers())
                        .map(container -> new Workers(cluster.getKey(), container, store))
                        .stream())
            .findFirst();
  }

  /** Writes nothing. A cluster that cannot be opened is reported, and keeps only its name. */
  static Clusters toLookAt(TrimtabSettings settings, Store scratch, Consumer<String> problems) {
    Clusters clusters = new Clusters(settings, scratch, SimulatedCluster::read);
    new TreeMap<>(settings.clusters())
        .forEach(
            (name, cluster) -> {
              try {
                clusters.add(name, cluster);
              } catch (BadInputException | IllegalArgumentException | UncheckedIOException e) {
                String setting = "trimtab.clusters." + name;
                String problem = String.valueOf(e.getMessage());
                problems.accept(problem.startsWith(setting) ? problem : setting + ": " + problem);
                clusters.times.put(name, new ClusterTime(InstantSource.system(), List.of()));
              }
            });
    return clusters;
  }

  /** A simulated cluster as a server with this data folder left it. Nothing is written. */
  public static ContainerSite simulationToRead(Path data, String name, ClusterSettings settings) {
    SimulatedCluster cluster = SimulatedCluster.read(stateFolder(data, name), settings.scenario());
    return new ContainerSite(cluster, cluster, cluster::now);
  }

  @Override
  public List<Probe> probes() {
    return sites.values().stream().flatMap(one -> one.probes().stream()).toList();
  }

  public Map<String, SimulatedCluster> simulated() {
    return Collections.unmodifiableMap(simulated);
  }

  /** One for each Kubernetes cluster that has no Prometheus. */
  public List<MetricsSampler> samplers() {
    return sites.values().stream().flatMap(one -> one.sampler().stream()).toList();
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
    ContainerSite site = site(name, "containers", Sites::containers);
    return workersIn(name).map(site::with).orElse(site);
  }

  public PodSite podSite(String name) {
    return site(name, "containers", Sites::pods);
  }

  public CloudSite cloudSite(String name) {
    return site(name, "VMs", Sites::cloud);
  }

  public Map<String, CloudSite> cloudSites() {
    return all(Sites::cloud);
  }

  public BatchSite batchSite(String name) {
    return site(name, "batch jobs", Sites::batch);
  }

  public Map<String, BatchSite> batchSites() {
    return all(Sites::batch);
  }

  /** Those of which projects may apply for a share, by name. */
  public Map<String, ShareCluster> shareClusters() {
    return all(Sites::shares);
  }

  private <T> T site(String name, String load, Function<Sites, Optional<T>> part) {
    return Optional.ofNullable(sites.get(name))
        .flatMap(part)
        .orElseThrow(() -> Refusal.runsNo(name, load, all(part).keySet()));
  }

  private <T> Map<String, T> all(Function<Sites, Optional<T>> part) {
    Map<String, T> found = new TreeMap<>();
    sites.forEach((name, one) -> part.apply(one).ifPresent(site -> found.put(name, site)));
    return found;
  }

  private void add(String name, ClusterSettings cluster) {
    Sites opened =
        switch (cluster.type()) {
          case SIMULATED -> Sites.ofSimulation(name, cluster, simulate(name, cluster.scenario()));
          case KUBERNETES ->
              Sites.ofKubernetes(
                  name, cluster, cluster.toKubernetes(name, data, Optional.of(store)));
          case OPENSTACK -> Sites.ofOpenStack(name, cluster);
          case SLURM -> Sites.ofSlurm(name, cluster);
          case YARN -> Sites.ofYarn(name, cluster);
        };
    sites.put(name, opened);
    times.put(name, new ClusterTime(opened.clock(), cluster.changeWindows()));
  }

  private SimulatedCluster simulate(String name, Scenario scenario) {
    SimulatedCluster cluster =
        simulator.apply(
            stateFolder(data, name),
            workersIn(name)
                .map(pool -> scenario.withWorkers(pool.container(), pool))
                .orElse(scenario));
    simulated.put(name, cluster);
    return cluster;
  }

  private static Path stateFolder(Path data, String name) {
    return data.resolve("simulation").resolve(name);
  }

  private Optional<Workers> workersIn(String cluster) {
    return workers.filter(pool -> pool.cluster().equals(cluster));
  }
}
