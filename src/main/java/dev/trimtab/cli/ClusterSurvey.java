package dev.trimtab.cli;

import static java.util.Objects.requireNonNullElse;

import dev.trimtab.algorithms.rightsizing.SizingPolicy;
import dev.trimtab.algorithms.rightsizing.SizingSnapshot;
import dev.trimtab.algorithms.rightsizing.Workload;
import dev.trimtab.connectors.containers.Container;
import dev.trimtab.connectors.containers.Selection;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.KubernetesCluster;
import dev.trimtab.connectors.kubernetes.KubernetesSettings;
import dev.trimtab.connectors.kubernetes.apply.ApplySettings;
import dev.trimtab.connectors.prometheus.PrometheusSettings;
import dev.trimtab.connectors.prometheus.PrometheusUsage;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.engine.Clusters;
import dev.trimtab.delegates.engine.settings.ClusterSettings;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.kinds.rightsizing.ContainerSite;
import dev.trimtab.delegates.kinds.rightsizing.Observer;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads a cluster as the server does before it plans, and changes nothing.
 *
 * @param ownModels whether a workload's annotation may choose its model
 */
record ClusterSurvey(Selection selection, SizingPolicy policy, boolean ownModels) {
  Trace ofNamed(String name, TrimtabSettings settings) {
    ClusterSettings cluster = settings.clusters().get(name);
    if (cluster == null) {
      throw new BadInputException(
          (settings.clusters().isEmpty()
                  ? "the settings have no trimtab.clusters. Give them with --settings FILE."
                  : "the settings have no cluster \"%s\". Use one of %s."
                      .formatted(name, String.join(", ", settings.clusters().keySet())))
              + " For a context of your kubeconfig, use --context %s --prometheus URL."
                  .formatted(name));
    }
    if (cluster.type() == ClusterSettings.Type.SIMULATED) {
      return of(
          name,
          List.of(),
          BadOptions.checked(
              () -> Clusters.simulationToRead(settings.dataFolder(), name, cluster)));
    }
    if (cluster.type() != ClusterSettings.Type.KUBERNETES) {
      throw new BadInputException(
          "the cluster %s runs %s, not containers. Name one of the type kubernetes or simulated."
              .formatted(
                  name, cluster.type() == ClusterSettings.Type.OPENSTACK ? "VMs" : "batch jobs"));
    }
    if (cluster.prometheus() == null) {
      throw new BadInputException(
          ("the cluster %1$s has no Prometheus, so only its server has its history. Set"
                  + " trimtab.clusters.%1$s.prometheus.url, or ask the server: trimtab start"
                  + " right-size-containers cluster=%1$s")
              .formatted(name));
    }
    return of(
        Optional.of(name),
        requireNonNullElse(cluster.kubernetes(), KubernetesSettings.DEFAULT),
        cluster.prometheus(),
        requireNonNullElse(cluster.apply(), ApplySettings.DEFAULT));
  }

  /** Requests can follow the load only where pods are resized in place, so that is assumed. */
  Trace ofKubeconfig(KubernetesSettings kubernetes, PrometheusSettings prometheus) {
    ApplySettings.Mode way =
        policy.follows() ? ApplySettings.Mode.IN_PLACE : ApplySettings.Mode.TEMPLATE;
    return of(Optional.empty(), kubernetes, prometheus, new ApplySettings(way, null, null, null));
  }

  /** A cluster with no name goes by its context's, or else by its server's address. */
  private Trace of(
      Optional<String> name,
      KubernetesSettings kubernetes,
      PrometheusSettings prometheus,
      ApplySettings apply) {
    InstantSource clock = InstantSource.system();
    try (var api = KubernetesApi.attended(kubernetes)) {
      return Progress.during(
          "Reading",
          progress -> {
            var usage = new PrometheusUsage(prometheus, clock).reporting(progress);
            var containers = new KubernetesCluster(api, apply, usage, clock);
            String origin =
                "Read %s at %s, and the Prometheus at %s."
                    .formatted(
                        api.context().map("the context "::concat).orElse("Kubernetes"),
                        api.server(),
                        prometheus.url());
            return of(
                name.or(api::context).orElseGet(api::server),
                List.of(origin),
                new ContainerSite(containers, usage, clock));
          });
    }
  }

  private Trace of(String name, List<String> servers, ContainerSite site) {
    SizingSnapshot snapshot =
        new Observer(unused -> site, policy)
            .observe(name, selection, ownModels, site.clock().instant());
    if (snapshot.workloads().isEmpty()) {
      throw new BadInputException(
          selection.equals(Selection.EVERYTHING)
              ? "found no workload in %s. Check that it is the cluster you mean.".formatted(name)
              : "found no workload in %s with %s. Check --namespace and --selector."
                  .formatted(name, selection));
    }
    requireUsage(name, snapshot.workloads());
    List<String> origin = new ArrayList<>(servers);
    // A misspelt namespace must not pass for one that has nothing to change.
    for (String namespace : selection.namespaces()) {
      var part = new Selection(List.of(namespace), selection.labels());
      if (snapshot.workloads().stream()
          .noneMatch(one -> part.covers(Container.namespaceOf(one.name())))) {
        origin.add("Found no workload with " + part + ".");
      }
    }
    return new Trace(snapshot, Optional.of(name), origin, site.containers().resizing()::places);
  }

  /** With no sample at all, it is the source that is wrong, and not each container. */
  private static void requireUsage(String name, List<Workload> workloads) {
    List<Workload> asked =
        workloads.stream().filter(one -> one.circumstances().coverage().isPresent()).toList();
    if (!asked.isEmpty() && workloads.stream().allMatch(one -> one.usage().isEmpty())) {
      throw new BadInputException(
          """
          Prometheus has no usage for any container in %s.
            %s: %s
          What to try:
            - Run that query in Prometheus. It must scrape the kubelets' /metrics/cadvisor.
            - Check that it watches this cluster, and not that of another --context.
            - For Thanos, Mimir or VictoriaMetrics, check --tenant and --cluster-label.\
          """
              .formatted(
                  name,
                  asked.get(0).name(),
                  Terminal.printable(asked.get(0).circumstances().coverage().orElseThrow())));
    }
  }
}
