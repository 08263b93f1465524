package dev.trimtab.algorithms.power.trace;

import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The cores that each VM uses at each tick, in the order of the VMs.
 *
 * @param estimated the VMs whose cores a planner is not shown, as it finds them in the watts
 */
record Readings(List<Series> cores, BitSet estimated) {
  /** For a replay, which cannot tell a VM without usage from one that has yet to start. */
  static Readings idling(CloudTrace trace, Ticks ticks) {
    Series idle = Series.of(ticks.times, new double[ticks.times.length]);
    return new Readings(
        trace.inventory().vms().stream()
            .map(vm -> trace.cores().get(vm.id()))
            .map(samples -> samples == null ? idle : ticks.read(samples))
            .toList(),
        new BitSet());
  }

  /** A VM without usage uses as much of each vCPU as the others do together. */
  static Readings estimating(CloudTrace trace, Ticks ticks) {
    List<Vm> vms = trace.inventory().vms();
    Series[] cores = idling(trace, ticks).cores.toArray(Series[]::new);
    var estimated = new BitSet();
    double[] used = new double[ticks.times.length];
    double vcpus = 0;
    for (int vm = 0; vm < cores.length; vm++) {
      if (trace.cores().containsKey(vms.get(vm).id())) {
        vcpus += vms.get(vm).size().vcpus();
        Series own = cores[vm];
        Arrays.setAll(used, tick -> used[tick] + own.value(tick));
      } else {
        estimated.set(vm);
      }
    }
    for (int vm : estimated.stream().toArray()) {
      double share = vms.get(vm).size().vcpus() / vcpus;
      cores[vm] = Series.of(ticks.times, Arrays.stream(used).map(all -> share * all).toArray());
    }
    return new Readings(List.of(cores), estimated);
  }
}
