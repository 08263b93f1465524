package dev.trimtab.delegates.engine;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.batch.Programs;
import dev.trimtab.connectors.simulation.cloud.Catalogue;
import dev.trimtab.connectors.simulation.cloud.Hypervisor;
import dev.trimtab.connectors.simulation.cloud.SimulatedCloud;
import dev.trimtab.delegates.engine.settings.ClusterSettings;
import dev.trimtab.delegates.power.CloudSite;
import java.util.Optional;

/** A simulated cluster, as the kinds of plan see it. */
public final class SimulatedSites {
  private SimulatedSites() {}

  public static CloudSite cloud(String name, SimulatedCluster cluster) {
    SimulatedCloud cloud = cluster.cloud();
    return new CloudSite(
        name,
        cloud,
        cloud,
        Optional.of(cloud),
        cluster::now,
        new Rated(cloud),
        Catalogue.TEMPLATES);
  }

  static BatchSite batch(String name, ClusterSettings settings, SimulatedCluster cluster) {
    return new BatchSite(
        name,
        cluster.batch(),
        cluster::now,
        settings.toJobs(Programs.TEMPLATES),
        settings.toWeights(),
        Optional.of(cluster.batch().green()));
  }

  private record Rated(SimulatedCloud cloud) implements CloudSite.Ratings {
    @Override
    public double limitWatts(String host) {
      return cloud.limitWatts(host);
    }

    @Override
    public Optional<PowerCurve> curve(Host host) {
      return Optional.of(Hypervisor.CURVE);
    }
  }
}
