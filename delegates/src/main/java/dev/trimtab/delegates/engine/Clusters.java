package dev.trimtab.delegates.engine;

import dev.trimtab.connectors.kubernetes.MetricsSampler;
import dev.trimtab.connectors.kubernetes.steering.KubernetesPods;
import dev.trimtab.connectors.kubernetes.steering.SteeringProbe;
import dev.trimtab.connectors.kubernetes.steering.Timing;
import dev.trimtab.connectors.probes.Probe;
import dev.trimtab.connectors.probes.ProbeSource;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.engine.settings.ClusterSettings;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.kinds.placement.PodSite;
import dev.trimtab.delegates.kinds.rightsizing.ContainerSite;
import dev.trimtab.delegates.kinds.rightsizing.KubernetesSite;
import dev.trimtab.delegates.kinds.rightsizing.Workers;
import dev.trimtab.delegates.loop.ClusterTime;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.power.CloudSite;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.springframework.beans.factory.annotation.Autowired;

/** The clusters that the settings name. None is called until it is used, so any may be down. */
public final class Clusters implements ProbeSource {
  private final Map<String, ClusterTime> times = new TreeMap<>();
  private final Map<String, ContainerSite> sites = new TreeMap<>();
  private final Map<String, PodSite> podSites = new TreeMap<>();
  private final Map<String, CloudSite> cloudSites = new TreeMap<>();
  private final Map<String, SimulatedCluster> simulated = new TreeMap<>();
  private final List<MetricsSampler> samplers = new ArrayList<>();
  private final List<Probe> probes = new ArrayList<>();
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
                problems.accept("trimtab.clusters." + name + ": " + e.getMessage());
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
    return List.copyOf(probes);
  }

  public Map<String, SimulatedCluster> simulated() {
    return Collections.unmodifiableMap(simulated);
  }

  /** One for each Kubernetes cluster that has no Prometheus. */
  public List<MetricsSampler> samplers() {
    return List.copyOf(samplers);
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
    ContainerSite site = sites.get(name);
    if (site == null) {
      throw Refusal.invalid("The settings have no cluster '" + name + "' that runs containers.");
    }
    return site;
  }

  public PodSite podSite(String name) {
    PodSite site = podSites.get(name);
    if (site == null) {
      throw Refusal.invalid("The settings have no cluster '" + name + "' that runs pods.");
    }
    return site;
  }

  public CloudSite cloudSite(String name) {
    CloudSite site = cloudSites.get(name);
    if (site == null) {
      throw Refusal.invalid("The settings have no cluster '" + name + "' that runs VMs.");
    }
    return site;
  }

  public Map<String, CloudSite> cloudSites() {
    return Collections.unmodifiableMap(cloudSites);
  }

  private void add(String name, ClusterSettings cluster) {
    ContainerSite site =
        switch (cluster.type()) {
          case SIMULATED -> simulate(name, cluster);
          case KUBERNETES -> connect(name, cluster);
        };
    sites.put(name, workersIn(name).map(site::with).orElse(site));
    times.put(name, new ClusterTime(site.clock(), cluster.changeWindows()));
  }

  private ContainerSite simulate(String name, ClusterSettings settings) {
    Scenario scenario = settings.scenario();
    SimulatedCluster cluster =
        simulator.apply(
            stateFolder(data, name),
            workersIn(name)
                .map(pool -> scenario.withWorkers(pool.container(), pool))
                .orElse(scenario));
    simulated.put(name, cluster);
    cloudSites.put(name, SimulatedSites.cloud(name, cluster));
    podSites.put(name, new PodSite(cluster.pods(), cluster::now, settings.deployNamespaces()));
    probes.add(new Probe(Optional.of(name), "simulator", cluster::probe));
    return new ContainerSite(cluster, cluster, cluster::now);
  }

  private ContainerSite connect(String name, ClusterSettings settings) {
    KubernetesSite cluster = settings.toKubernetes(name, data, Optional.of(store));
    InstantSource clock = cluster.site().clock();
    List<String> open = settings.deployNamespaces();
    podSites.put(name, new PodSite(new KubernetesPods(cluster.api(), Timing.USUAL), clock, open));
    probes.addAll(cluster.probes());
    probes.add(
        new Probe(
            Optional.of(name), "placement", new SteeringProbe(cluster.api(), open, clock)::look));
    cluster.sampler().ifPresent(samplers::add);
    return cluster.site();
  }

  private static Path stateFolder(Path data, String name) {
    return data.resolve("simulation").resolve(name);
  }

  private Optional<Workers> workersIn(String cluster) {
    return workers.filter(pool -> pool.cluster().equals(cluster));
  }
}
