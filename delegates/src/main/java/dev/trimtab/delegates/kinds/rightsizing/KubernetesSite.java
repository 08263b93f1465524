package dev.trimtab.delegates.kinds.rightsizing;

import dev.trimtab.connectors.kubernetes.AccessProbe;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.KubernetesCluster;
import dev.trimtab.connectors.kubernetes.KubernetesSettings;
import dev.trimtab.connectors.kubernetes.MetricsSampler;
import dev.trimtab.connectors.kubernetes.apply.ApplySettings;
import dev.trimtab.connectors.kubernetes.apply.Rights;
import dev.trimtab.connectors.probes.Probe;
import dev.trimtab.connectors.probes.ProbeSource;
import dev.trimtab.connectors.prometheus.PrometheusSettings;
import dev.trimtab.connectors.prometheus.PrometheusUsage;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.usage.UsageSource;
import dev.trimtab.delegates.loop.Refusal;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A Kubernetes cluster and its usage, made from settings, for the server and the command line
 * alike. Making one calls nothing, so it succeeds while the cluster is down.
 */
public final class KubernetesSite implements ProbeSource {
  private static final InstantSource CLOCK = InstantSource.system();

  private final KubernetesApi api;
  private final ContainerSite site;
  private final List<Probe> probes;
  private final Optional<MetricsSampler> sampler;

  /**
   * @param samples where the metrics API's samples are kept, if there is no Prometheus
   * @throws Refusal if there is neither
   */
  public KubernetesSite(
      String name,
      KubernetesSettings kubernetes,
      Optional<PrometheusSettings> prometheus,
      ApplySettings apply,
      Optional<Store> samples) {
    api = new KubernetesApi(kubernetes);
    UsageSource usage;
    Probe usageProbe;
    if (prometheus.isPresent()) {
      PrometheusUsage history = new PrometheusUsage(prometheus.get(), CLOCK);
      usage = history;
      usageProbe = new Probe(Optional.of(name), "prometheus", history::probe);
      sampler = Optional.empty();
    } else {
      MetricsSampler sampled =
          new MetricsSampler(api, samples.orElseThrow(() -> noHistory(name)), name, CLOCK);
      usage = sampled;
      usageProbe = new Probe(Optional.of(name), "metrics API", sampled::probe);
      sampler = Optional.of(sampled);
    }
    String way = apply.way().name().toLowerCase(Locale.ROOT).replace('_', '-');
    AccessProbe access =
        new AccessProbe(api, Rights.of(apply.way()), "the way '" + way + "'", CLOCK);
    probes = List.of(new Probe(Optional.of(name), "kubernetes", access::look), usageProbe);
    site = new ContainerSite(new KubernetesCluster(api, apply, usage, CLOCK), usage, CLOCK);
  }

  /** For other kinds of plan, so that a cluster is logged in to once. */
  public KubernetesApi api() {
    return api;
  }

  public ContainerSite site() {
    return site;
  }

  /** A server has to call it on a timer. Empty where Prometheus keeps the history. */
  public Optional<MetricsSampler> sampler() {
    return sampler;
  }

  @Override
  public List<Probe> probes() {
    return probes;
  }

  private static Refusal noHistory(String name) {
    return Refusal.invalid(
        "The cluster '%s' has no prometheus in the settings, so only the server has its history. Add one, or start a run there."
            .formatted(name));
  }
}
