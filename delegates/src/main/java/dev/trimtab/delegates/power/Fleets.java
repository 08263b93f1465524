package dev.trimtab.delegates.power;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Picture;
import dev.trimtab.algorithms.power.assess.Assessor;
import dev.trimtab.algorithms.power.assess.Tolerance;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Metering;
import dev.trimtab.algorithms.power.model.Observed;
import dev.trimtab.connectors.power.PowerReading;
import dev.trimtab.connectors.store.PowerReadings.Attempt;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The clusters that run VMs: what their hosts draw, are about to draw and may draw. */
public final class Fleets {
  /** Enough to see which VMs peak together. */
  private static final Duration VM_HISTORY = Duration.ofDays(1);

  private final Map<String, Metered> clusters = new TreeMap<>();

  /** The store must be the independent one: readings outlast the run that asked for them. */
  public Fleets(Collection<CloudSite> sites, Store store, Duration retention) {
    sites.forEach(site -> clusters.put(site.name(), Metered.of(site, store, retention)));
  }

  /** In alphabetical order. */
  public List<String> names() {
    return List.copyOf(clusters.keySet());
  }

  public CloudSite site(String cluster) {
    return metered(cluster).site();
  }

  public List<PowerCollector> collectors() {
    return clusters.values().stream().map(Metered::collector).toList();
  }

  /**
   * Surveys the cloud, and reads its meters unless that has only just been done.
   *
   * @param model empty for the usual one
   */
  public Sighting observe(String cluster, Optional<Model> model) {
    Metered metered = metered(cluster);
    CloudSite site = metered.site();
    Inventory inventory = site.cloud().survey();
    VmCores load = VmCores.read(site, VM_HISTORY);
    metered.collector().refresh(inventory, load);
    List<Attempt> attempts = metered.tables().attempts();
    Instant now = site.clock().instant();
    Map<String, Trail> trails = metered.trails().upTo(now);
    Forecaster forecaster = metered.forecasters().of(model.orElse(Assessor.MODEL), trails, now);
    Observed observed =
        new Observed(now, inventory, metering(site, inventory, trails, attempts), load.byVm());
    return new Sighting(Assessor.assess(observed, forecaster), known(attempts), load.whyNone());
  }

  /** Every host as it was last read, by name. It asks neither the cloud nor a meter. */
  public List<HostStatus> statuses(String cluster) {
    Metered metered = metered(cluster);
    return metered.tables().attempts().stream()
        .map(attempt -> HostStatus.of(attempt, metered.site()))
        .toList();
  }

  /** By host, the usual model's forecast from the stored readings, where there are enough. */
  public Map<String, Tolerance> forecasts(String cluster) {
    Metered metered = metered(cluster);
    Instant now = metered.site().clock().instant();
    Map<String, Trail> trails = metered.trails().upTo(now);
    Forecaster forecaster = metered.forecasters().of(Assessor.MODEL, trails, now);
    Map<String, Tolerance> forecasts = new HashMap<>();
    trails.forEach(
        (host, trail) ->
            Tolerance.of(trail.watts(), forecaster).ifPresent(next -> forecasts.put(host, next)));
    return forecasts;
  }

  /** A chart for each of these hosts, such as a migration's source and target, around its plan. */
  public Picture picture(
      String cluster, List<String> hosts, Instant observedAt, Optional<Model> model) {
    return new PowerCharts(metered(cluster), model.orElse(Assessor.MODEL))
        .ofPlan(hosts, observedAt);
  }

  /** A chart of a host's last day. */
  public Picture picture(String cluster, String host) {
    return new PowerCharts(metered(cluster), Assessor.MODEL).ofLastDay(host);
  }

  private Metered metered(String cluster) {
    Metered metered = clusters.get(cluster);
    if (metered == null) {
      throw Refusal.runsNo(cluster, "VMs", clusters.keySet());
    }
    return metered;
  }

  private static Map<String, Metering> metering(
      CloudSite site, Inventory inventory, Map<String, Trail> trails, List<Attempt> attempts) {
    Map<String, String> unread = new HashMap<>();
    attempts.forEach(one -> one.whyUnread().ifPresent(why -> unread.put(one.host(), why)));
    Map<String, Metering> metering = new HashMap<>();
    for (Host host : inventory.hosts()) {
      Trail trail = trails.getOrDefault(host.name(), Trail.NONE);
      metering.put(
          host.name(),
          new Metering(
              site.ratings().limitWatts(host.name()),
              trail.watts(),
              trail.cores(),
              site.ratings().curve(host),
              Optional.ofNullable(unread.get(host.name()))));
    }
    return metering;
  }

  private static Map<String, PowerReading.Known> known(List<Attempt> attempts) {
    return attempts.stream()
        .filter(one -> one.watts().isPresent())
        .collect(
            toMap(
                Attempt::host,
                one ->
                    new PowerReading.Known(one.watts().orElseThrow(), one.source().orElseThrow())));
  }
}
