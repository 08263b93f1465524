package dev.trimtab.connectors.simulation.cloud;

import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.cloud.Blueprint;
import dev.trimtab.connectors.cloud.HostService;
import dev.trimtab.connectors.cloud.Migration;
import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.cloud.VmCloud;
import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.power.PastReading;
import dev.trimtab.connectors.power.PowerMeter;
import dev.trimtab.connectors.power.PowerReading;
import dev.trimtab.connectors.power.VmUsage;
import dev.trimtab.connectors.simulation.Faults;
import dev.trimtab.connectors.simulation.StateFolder;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A simulated cluster's hypervisors and VMs. Each write is stored before it is answered. The BMCs
 * have a network of their own, so the cluster's faults do not touch them.
 */
public final class SimulatedCloud implements VmCloud, PowerMeter, VmUsage {
  private static final String FILE = "cloud.json";

  private final StateFolder folder;
  private final Instant start;
  private final InstantSource clock;
  private final Faults calls;
  private final CloudFaults faults;
  private @Nullable CloudState state;

  /** Plays the paper's experiment from the start, or resumes where the folder left off. */
  public SimulatedCloud(StateFolder folder, Instant start, InstantSource clock, Faults calls) {
    this.folder = folder;
    this.start = start;
    this.clock = clock;
    this.calls = calls;
    this.faults = new CloudFaults(clock);
  }

  /** Forgets every host, VM, write and fault of its own, and begins this scenario now. */
  public synchronized void play(CloudScenario scenario) {
    faults.clear();
    state = CloudState.of(scenario, clock.instant());
    folder.save(FILE, state);
  }

  public CloudFaults faults() {
    return faults;
  }

  /** By the name of the VM or host, how many writes it has accepted. */
  public synchronized Map<String, Integer> writeCounts() {
    return Map.copyOf(state().writes());
  }

  public synchronized double limitWatts(String host) {
    Hypervisor found = state().hosts().get(host);
    return found == null ? Hypervisor.USUAL_LIMIT_WATTS : found.limitWatts();
  }

  /** Someone else has migrated the VM. It does not count as a write. */
  public void migrateOutside(String vmId, String host) {
    commit(compute -> compute.moveAtOnce(vmId, host));
  }

  @Override
  public Inventory survey() {
    return ask(all -> all.inventory(clock.instant()));
  }

  @Override
  public Optional<Server> server(String id) {
    Instant now = clock.instant();
    return ask(all -> all.vm(id, now).map(vm -> vm.toServer(now)));
  }

  @Override
  public Optional<HostService> service(String host) {
    return ask(all -> Optional.ofNullable(all.hosts().get(host)).map(Hypervisor::service));
  }

  @Override
  public void disable(String host, String reason) {
    HostService disabled = new HostService(Host.Status.DISABLED, Optional.of(reason));
    write(compute -> compute.setService(host, disabled));
  }

  @Override
  public void enable(String host) {
    write(compute -> compute.setService(host, Hypervisor.OPEN));
  }

  @Override
  public void migrate(String vmId, String host) {
    write(compute -> compute.migrate(vmId, host));
  }

  @Override
  public List<Migration> migrations(String vmId) {
    Instant now = clock.instant();
    return ask(
        all ->
            all.vm(vmId, now).stream()
                .flatMap(vm -> vm.trips().stream())
                .map(trip -> trip.describe(now))
                .toList());
  }

  @Override
  public void abort(String vmId, long migrationId) {
    write(compute -> compute.abort(vmId, migrationId));
  }

  @Override
  public Blueprint resolve(VmTemplate template) {
    return ask(all -> Catalogue.resolve(template, all, faults.quota(), clock.instant()));
  }

  @Override
  public void create(VmTemplate template, String name, String host, String key) {
    boolean late = faults.strikes(CloudFaults.Fate.CREATE_LANDS_LATE);
    write(compute -> compute.create(template, name, host, key, late));
    if (late) {
      throw new ClusterUnavailableException("The simulated cloud did not answer in time");
    }
  }

  @Override
  public Set<String> vmNames(VmTemplate template) {
    return ask(
        all ->
            all.existing(clock.instant()).stream().map(vm -> vm.guest().name()).collect(toSet()));
  }

  @Override
  public List<Server> created(VmTemplate template, String key) {
    Instant now = clock.instant();
    return ask(
        all ->
            all.existing(now).stream()
                .filter(vm -> vm.key().equals(Optional.of(key)))
                .map(vm -> vm.toServer(now))
                .toList());
  }

  @Override
  public void delete(String vmId) {
    write(compute -> compute.delete(vmId));
  }

  @Override
  public synchronized Map<String, PowerReading> read(Collection<String> hosts) {
    return gauges().readings(hosts);
  }

  @Override
  public synchronized List<PastReading> past(Instant from, Instant to) {
    return gauges().past(from, to);
  }

  @Override
  public Map<String, Series> cores(Instant from, Instant to) {
    return ask(any -> gauges().coresByVm(from, to));
  }

  private Gauges gauges() {
    return new Gauges(state(), faults, clock.instant());
  }

  private synchronized <T> T ask(Function<CloudState, T> query) {
    calls.onCall();
    return query.apply(state());
  }

  private void write(Consumer<Compute> write) {
    calls.aroundWrite(() -> commit(write));
  }

  private synchronized CloudState commit(Consumer<Compute> write) {
    write.accept(new Compute(state(), faults, clock.instant()));
    folder.save(FILE, state());
    return state();
  }

  private CloudState state() {
    if (state == null) {
      state =
          folder
              .read(FILE, CloudState.class)
              .orElseGet(() -> CloudState.of(CloudScenario.experiment(), start));
    }
    return state;
  }
}
