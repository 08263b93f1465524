package dev.trimtab.algorithms.power.trace;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.power.assess.Assessor;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Metering;
import dev.trimtab.algorithms.power.model.Observed;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.algorithms.replay.World;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A trace, with the migrations that plans have made along it and the watts that follow. */
final class CloudWorld implements World<Observed, Berth> {
  private final CloudTrace trace;
  private final Ticks ticks;
  private final Placing placing;
  private final List<Series> vmCores;
  private final BitSet estimated;

  /** By VM. The zeros before its first sample are no part of its history once it has one. */
  private final long[] born;

  private final List<Migration> migrations = new ArrayList<>();

  /** By host and tick. They are filled as time passes, always beyond the views handed out. */
  private final double[][] cores;

  private final double[][] watts;
  private final List<Series> hostCores;
  private final List<Series> hostWatts;
  private int metered;

  CloudWorld(CloudTrace trace, Ticks ticks, Readings readings) {
    this.trace = trace;
    this.ticks = ticks;
    vmCores = readings.cores();
    estimated = readings.estimated();
    born =
        trace.inventory().vms().stream()
            .map(vm -> trace.cores().get(vm.id()))
            .mapToLong(samples -> samples == null ? Long.MAX_VALUE : samples.time(0))
            .toArray();
    placing = new Placing(trace.inventory());
    cores = new double[trace.ratings().size()][ticks.times.length];
    watts = new double[trace.ratings().size()][ticks.times.length];
    hostCores = Stream.of(cores).map(values -> Series.of(ticks.times, values)).toList();
    hostWatts = Stream.of(watts).map(values -> Series.of(ticks.times, values)).toList();
  }

  /** A plan after the last tick would never be in force. */
  @Override
  public LongStream events() {
    return Arrays.stream(ticks.times, 0, ticks.times.length - 1);
  }

  @Override
  public Observed observe(Instant now) {
    meterBefore(now.getEpochSecond());
    // The server plans just after it has read the meters, however long its period.
    long end = ticks.times[metered - 1] + 1;
    long start = end - 1 - Assessor.HISTORY.toSeconds();
    Inventory inventory = placing.inventory();
    Map<String, Metering> metering = new HashMap<>();
    for (int host = 0; host < cores.length; host++) {
      Rating rating = trace.ratings().get(host);
      metering.put(
          inventory.hosts().get(host).name(),
          new Metering(
              rating.limitWatts(),
              hostWatts.get(host).between(start, end),
              hostCores.get(host).between(start, end),
              Optional.of(rating.curve()),
              Optional.empty()));
    }
    List<Vm> vms = inventory.vms();
    Map<String, Series> loads = new HashMap<>(2 * vms.size());
    for (int vm = 0; vm < vms.size(); vm++) {
      if (!estimated.get(vm)) {
        long from = born[vm] < end ? Math.max(start, born[vm]) : start;
        loads.put(vms.get(vm).id(), vmCores.get(vm).between(from, end));
      }
    }
    return new Observed(Instant.ofEpochSecond(end), inventory, metering, loads);
  }

  @Override
  public void apply(Instant now, Proposal<Berth> proposal) {
    Instant next = Instant.ofEpochSecond(ticks.times[metered - 1] + ticks.period);
    for (Action<Berth> action : proposal.actions()) {
      Berth after = action.change().after();
      placing.move(after.vmId().orElseThrow(), after.host(), now);
    }
    migrations.addAll(Migration.in(proposal, next));
  }

  /** Runs to the end of the trace with the VMs where they are. */
  Course finish() {
    meterBefore(Long.MAX_VALUE);
    return new Course(
        Duration.ofSeconds(ticks.period), trace.ratings(), hostWatts, vmCores.size(), migrations);
  }

  private void meterBefore(long end) {
    for (; metered < ticks.times.length && ticks.times[metered] < end; metered++) {
      for (int vm = 0; vm < vmCores.size(); vm++) {
        cores[placing.hostOf(vm)][metered] += vmCores.get(vm).value(metered);
      }
      for (int host = 0; host < cores.length; host++) {
        watts[host][metered] = trace.ratings().get(host).curve().wattsAt(cores[host][metered]);
      }
    }
  }
}
