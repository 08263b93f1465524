package dev.trimtab.connectors.tables;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.trace.CloudTrace;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.tables.HypervisorsFile.Hypervisor;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.DoubleConsumer;

/**
 * A cloud from its three tables. The order of their rows makes no difference.
 *
 * @param strays the series that are no VM's
 */
public record CloudFiles(CloudTrace trace, List<String> strays) {
  /** No host is so many times its largest VM, but gibibytes are that many times bytes. */
  private static final double MOST_VMS_FOR_A_HOST = 1e5;

  /** Reports the share of the usage that has been read, from 0 to 1. */
  public static CloudFiles read(
      Path usageFile, Path hostsFile, Path vmsFile, DoubleConsumer progress) {
    SortedMap<String, Hypervisor> rows = HypervisorsFile.read(hostsFile);
    List<Vm> vms = VmsFile.read(vmsFile, hostsFile, rows);
    checkMemoryUnits(rows.values(), vms, hostsFile, vmsFile);
    Map<String, Size> taken = vms.stream().collect(toMap(Vm::host, Vm::size, Size::plus));
    List<Host> hosts =
        rows.values().stream()
            .map(row -> row.holding(taken.getOrDefault(row.name(), Size.NONE)))
            .toList();

    SortedMap<String, Series> usage = UsageFile.readCores(usageFile, progress);
    Map<String, Series> cores = new HashMap<>();
    for (Vm vm : vms) {
      Series own = usage.remove(vm.name());
      if (own != null && !own.isEmpty()) {
        cores.put(vm.id(), own);
      }
    }
    if (cores.isEmpty()) {
      throw new BadInputException(
          usageFile,
          "it has no reading of any VM in %s. Name each series as its VM, such as \"%s\"."
              .formatted(vmsFile, vms.get(0).name()));
    }
    return new CloudFiles(
        new CloudTrace(
            new Inventory(hosts, vms),
            rows.values().stream().map(Hypervisor::rating).toList(),
            cores),
        List.copyOf(usage.keySet()));
  }

  private static void checkMemoryUnits(
      Collection<Hypervisor> hosts, List<Vm> vms, Path hostsFile, Path vmsFile) {
    double host = hosts.stream().mapToDouble(Hypervisor::memory).max().orElseThrow();
    var sizes = vms.stream().mapToDouble(vm -> vm.size().memoryBytes()).summaryStatistics();
    boolean tooLarge = sizes.getAverage() > host;
    if (tooLarge || (sizes.getMax() > 0 && sizes.getMax() * MOST_VMS_FOR_A_HOST < host)) {
      throw new BadInputException(
          vmsFile,
          "its VMs have %s memory than the hosts in %s. Use one unit in both files, or write it with each amount, as in 16Gi."
              .formatted(tooLarge ? "more" : "far less", hostsFile));
    }
  }
}
