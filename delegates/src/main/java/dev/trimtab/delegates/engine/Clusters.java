package dev.trimtab.delegates.engine;

import dev.trimtab.connectors.probes.Probe;
import dev.trimtab.connectors.probes.ProbeSource;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.tables.RequestsFile;
import dev.trimtab.connectors.tables.UsageFile;
import dev.trimtab.delegates.engine.settings.ClusterSettings;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.kinds.rightsizing.ContainerSite;
import dev.trimtab.delegates.loop.ClusterTime;
import dev.trimtab.delegates.loop.Refusal;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The clusters that the settings name, connected. */
public final class Clusters implements ProbeSource {
  private final Map<String, ClusterTime> times = new TreeMap<>();
  private final Map<String, SimulatedCluster> simulated = new TreeMap<>();

  Clusters(TrimtabSettings settings) {
    settings
        .clusters()
        .forEach(
            (name, cluster) -> {
              Path folder = settings.dataFolder().resolve("simulation").resolve(name);
              SimulatedCluster simulation = SimulatedCluster.open(folder, scenario(cluster));
              simulated.put(name, simulation);
              times.put(name, new ClusterTime(simulation::now, cluster.changeWindows()));
            });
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

  ContainerSite containerSite(String name) {
    SimulatedCluster cluster = simulated.get(name);
    if (cluster == null) {
      throw Refusal.invalid("The settings have no cluster '" + name + "' that runs containers.");
    }
    return new ContainerSite(cluster, cluster, cluster::now);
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
