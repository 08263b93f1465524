package dev.trimtab.connectors.meters;

import static dev.trimtab.connectors.power.Given.require;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.connectors.bmc.BmcMeter;
import dev.trimtab.connectors.calls.SideBySide;
import dev.trimtab.connectors.power.PowerMeter;
import dev.trimtab.connectors.power.PowerReading;
import dev.trimtab.connectors.power.VmUsage;
import dev.trimtab.connectors.probes.Probe;
import dev.trimtab.connectors.prometheus.PrometheusClient;
import dev.trimtab.connectors.prometheus.PrometheusPower;
import dev.trimtab.connectors.prometheus.PrometheusSettings;
import dev.trimtab.connectors.prometheus.PrometheusVmUsage;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One cluster's meters and limits. Make one for each cluster: it remembers much between calls. */
public final class Meters {
  private final PowerSettings settings;
  private final HostRules rules;
  private final BmcMeter bmcs;
  private final Optional<PrometheusPower> query;
  private final Optional<PrometheusVmUsage> usage;
  private final PowerProbe probe;

  /** Calls nothing, and reads no file. */
  public Meters(PowerSettings settings, Optional<PrometheusSettings> prometheus) {
    this(settings, prometheus, InstantSource.system());
  }

  Meters(PowerSettings settings, Optional<PrometheusSettings> prometheus, InstantSource wall) {
    require(
        prometheus.isPresent()
            || Stream.concat(Stream.of(settings.ofEveryHost()), settings.hosts().stream())
                .noneMatch(hosts -> hosts.meter() == MeterKind.PROMETHEUS),
        "The meter prometheus needs the cluster's prometheus.url. Add it.");
    this.settings = settings;
    rules = new HostRules(settings);
    bmcs = new BmcMeter(settings.ipmitool(), settings.atOnce(), settings.round());
    Optional<PrometheusClient> client = prometheus.map(PrometheusClient::new);
    query =
        client.map(one -> new PrometheusPower(one, settings.wattsQuery(), settings.round(), wall));
    usage =
        client
            .filter(one -> settings.vmLoad().enabled())
            .map(one -> new PrometheusVmUsage(one, settings.vmLoad(), wall));
    probe = new PowerProbe(rules, wall);
  }

  public PowerMeter meter() {
    return this::read;
  }

  /** Empty if VM load has to be estimated from flavours. */
  public Optional<VmUsage> usage() {
    return usage.map(VmUsage.class::cast);
  }

  public double limitWatts(String host) {
    return Objects.requireNonNull(rules.of(host).limitWatts());
  }

  /** Empty unless its idle and peak watts are stated. */
  public Optional<PowerCurve> curve(Host host) {
    HostSettings own = rules.of(host.name());
    return own.idleWatts() == null || own.peakWatts() == null || host.cores() <= 0
        ? Optional.empty()
        : Optional.of(PowerCurve.rated(own.idleWatts(), own.peakWatts(), host.cores()));
  }

  /** Those of the hosts that the settings give no meter, in order, each with the reason. */
  public Map<String, String> unmapped(Collection<String> hosts) {
    return Wiring.of(hosts, rules, query).unmapped();
  }

  /**
   * For {@code trimtab check} and the connectors' health.
   *
   * @param hosts all of the cluster's
   */
  public List<Probe> probes(String cluster, Supplier<Collection<String>> hosts) {
    List<Probe> probes = new ArrayList<>();
    probes.add(
        new Probe(
            Optional.of(cluster),
            "power",
            () -> probe.look(hosts, this::unmapped, this::read),
            settings.round()));
    usage.ifPresent(one -> probes.add(new Probe(Optional.of(cluster), "vm-load", one::look)));
    return probes;
  }

  private Map<String, PowerReading> read(Collection<String> hosts) {
    Wiring wiring = Wiring.of(hosts, rules, query);
    Supplier<Map<String, PowerReading>> queried =
        SideBySide.start(() -> query.map(one -> one.read(wiring.queried())).orElse(Map.of()));
    Map<String, PowerReading> readings = new HashMap<>(bmcs.read(wiring.bmcs()));
    readings.putAll(queried.get());
    wiring.unmapped().forEach((host, why) -> readings.put(host, new PowerReading.Unknown(why)));
    probe.note(readings);
    return readings;
  }
}
