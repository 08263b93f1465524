package dev.trimtab.delegates.power;

import static java.util.stream.Collectors.groupingBy;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.store.PowerReadings;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The load of a cluster's VMs up to some time.
 *
 * @param byVm by id, for those that were measured
 * @param whyNone a sentence, if none could be
 */
record VmCores(Map<String, Series> byVm, Instant end, Optional<String> whyNone) {
  /** One new VM among a hundred must not keep a host's curve from being learned. */
  private static final double LEAST_SHARE_MEASURED = 0.9;

  private static final long FRESH_SECONDS = 2 * PowerReadings.PERIOD;

  static VmCores read(CloudSite site, Duration span) {
    Instant now = site.clock().instant();
    if (site.usage().isEmpty()) {
      return new VmCores(Map.of(), now, Optional.of("The settings name no source of VM load."));
    }
    try {
      return new VmCores(site.usage().get().cores(now.minus(span), now), now, Optional.empty());
    } catch (ClusterUnavailableException e) {
      return new VmCores(Map.of(), now, Optional.of(String.valueOf(e.getMessage())));
    }
  }

  /** The cores in use at the end, for each host whose VMs were nearly all measured. */
  Map<String, Double> byHost(Inventory inventory) {
    if (whyNone.isPresent()) {
      return Map.of();
    }
    Map<String, List<Vm>> running =
        inventory.vms().stream().filter(Vm::running).collect(groupingBy(Vm::host));
    Map<String, Double> cores = new HashMap<>();
    for (Host host : inventory.hosts()) {
      total(running.getOrDefault(host.name(), List.of()))
          .ifPresent(total -> cores.put(host.name(), total));
    }
    return cores;
  }

  private Optional<Double> total(List<Vm> vms) {
    double cores = 0;
    double vcpus = 0;
    double measuredVcpus = 0;
    for (Vm vm : vms) {
      Series load = byVm.get(vm.id());
      vcpus += vm.size().vcpus();
      if (load != null && !load.since(end.getEpochSecond() - FRESH_SECONDS).isEmpty()) {
        cores += load.value(load.size() - 1);
        measuredVcpus += vm.size().vcpus();
      }
    }
    return measuredVcpus >= LEAST_SHARE_MEASURED * vcpus ? Optional.of(cores) : Optional.empty();
  }
}
