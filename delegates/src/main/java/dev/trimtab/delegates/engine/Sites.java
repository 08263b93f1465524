package dev.trimtab.delegates.engine;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.connectors.batch.BatchProbe;
import dev.trimtab.connectors.batch.BatchQueue;
import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.energy.SiteFile;
import dev.trimtab.connectors.kubernetes.MetricsSampler;
import dev.trimtab.connectors.kubernetes.shares.KubernetesShares;
import dev.trimtab.connectors.kubernetes.shares.SharesProbe;
import dev.trimtab.connectors.kubernetes.steering.KubernetesPods;
import dev.trimtab.connectors.kubernetes.steering.SteeringProbe;
import dev.trimtab.connectors.kubernetes.steering.Timing;
import dev.trimtab.connectors.meters.Meters;
import dev.trimtab.connectors.openstack.OpenStackCloud;
import dev.trimtab.connectors.probes.Probe;
import dev.trimtab.connectors.shares.ShareCluster;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.slurm.SlurmQueue;
import dev.trimtab.connectors.yarn.YarnQueue;
import dev.trimtab.delegates.engine.settings.ClusterSettings;
import dev.trimtab.delegates.kinds.placement.PodSite;
import dev.trimtab.delegates.kinds.rightsizing.ContainerSite;
import dev.trimtab.delegates.kinds.rightsizing.KubernetesSite;
import dev.trimtab.delegates.power.CloudSite;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one cluster offers the kinds of plan. Making it calls nothing outside. */
record Sites(
    InstantSource clock,
    Optional<ContainerSite> containers,
    Optional<PodSite> pods,
    Optional<CloudSite> cloud,
    Optional<BatchSite> batch,
    Optional<ShareCluster> shares,
    Optional<MetricsSampler> sampler,
    List<Probe> probes) {

  static Sites ofSimulation(String name, ClusterSettings settings, SimulatedCluster cluster) {
    BatchSite batch = SimulatedSites.batch(name, settings, cluster);
    return new Sites(
        cluster::now,
        Optional.of(new ContainerSite(cluster, cluster, cluster::now)),
        Optional.of(new PodSite(cluster.pods(), cluster::now, settings.deployNamespaces())),
        Optional.of(SimulatedSites.cloud(name, cluster)),
        Optional.of(batch),
        Optional.<ShareCluster>of(cluster.shares()).filter(any -> settings.offersShares()),
        Optional.empty(),
        List.of(new Probe(Optional.of(name), "simulator", cluster::probe), BatchProbe.of(batch)));
  }

  static Sites ofKubernetes(String name, ClusterSettings settings, KubernetesSite cluster) {
    ContainerSite containers = cluster.site();
    InstantSource clock = containers.clock();
    List<String> open = settings.deployNamespaces();
    List<Probe> probes = new ArrayList<>(cluster.probes());
    probes.add(
        new Probe(
            Optional.of(name), "placement", new SteeringProbe(cluster.api(), open, clock)::look));
    if (settings.offersShares()) {
      probes.add(
          new Probe(Optional.of(name), "shares", new SharesProbe(cluster.api(), clock)::look));
    }
    return new Sites(
        clock,
        Optional.of(containers),
        Optional.of(new PodSite(new KubernetesPods(cluster.api(), Timing.USUAL), clock, open)),
        Optional.empty(),
        Optional.empty(),
        Optional.<ShareCluster>of(new KubernetesShares(cluster.api()))
            .filter(any -> settings.offersShares()),
        cluster.sampler(),
        probes);
  }

  static Sites ofOpenStack(String name, ClusterSettings settings) {
    InstantSource clock = InstantSource.system();
    OpenStackCloud cloud = settings.toOpenStack();
    Meters meters = settings.toMeters();
    List<Probe> probes = new ArrayList<>();
    probes.add(new Probe(Optional.of(name), "openstack", cloud::probe));
    probes.addAll(
        meters.probes(name, () -> cloud.survey().hosts().stream().map(Host::name).toList()));
    CloudSite site =
        new CloudSite(
            name,
            cloud,
            meters.meter(),
            meters.usage(),
            clock,
            new Stated(meters),
            settings.toTemplates(name));
    return new Sites(
        clock,
        Optional.empty(),
        Optional.empty(),
        Optional.of(site),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        probes);
  }

  static Sites ofSlurm(String name, ClusterSettings settings) {
    SlurmQueue slurm = settings.toSlurm();
    return ofBatch(name, settings, slurm, new Probe(Optional.of(name), "slurm", slurm::probe));
  }

  static Sites ofYarn(String name, ClusterSettings settings) {
    YarnQueue yarn = settings.toYarn();
    return ofBatch(name, settings, yarn, new Probe(Optional.of(name), "yarn", yarn::probe));
  }

  private static Sites ofBatch(String name, ClusterSettings settings, BatchQueue queue, Probe own) {
    InstantSource clock = InstantSource.system();
    Optional<SiteFile> file = settings.toSiteFile();
    BatchSite batch =
        new BatchSite(
            name,
            queue,
            clock,
            settings.toJobs(Map.of()),
            settings.toWeights(),
            file.map(SiteFile::green));
    List<Probe> probes = new ArrayList<>(List.of(own));
    probes.add(BatchProbe.of(batch));
    file.ifPresent(site -> probes.addAll(site.probes(name, clock)));
    return new Sites(
        clock,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.of(batch),
        Optional.empty(),
        Optional.empty(),
        probes);
  }

  private record Stated(Meters meters) implements CloudSite.Ratings {
    @Override
    public double limitWatts(String host) {
      return meters.limitWatts(host);
    }

    @Override
    public Optional<PowerCurve> curve(Host host) {
      return meters.curve(host);
    }
  }
}
