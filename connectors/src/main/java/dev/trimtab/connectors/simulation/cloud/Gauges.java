package dev.trimtab.connectors.simulation.cloud;

import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.power.PastReading;
import dev.trimtab.connectors.power.PowerReading;
import dev.trimtab.connectors.simulation.Curve;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.LongStream;

/** The cores that VMs use and the watts that hosts draw, as seeded functions of time. */
final class Gauges {
  private static final String SOURCE = "simulated BMC";
  private static final long SAMPLE_SECONDS = 300;
  private static final double LOAD_NOISE = 0.04;
  private static final double METER_NOISE = 0.003;
  private static final double QUIET_SHARE = 0.55;
  private static final double DAILY_GROWTH = 0.05;

  /** From the start's time of day. One day's peak gives way to the next there, with no jump. */
  private static final Duration UNTIL_QUIETEST = Duration.ofHours(14);

  private final CloudState cloud;
  private final CloudFaults faults;
  private final Instant now;
  private final Map<Machine, Curve> loads = new LinkedHashMap<>();

  Gauges(CloudState cloud, CloudFaults faults, Instant now) {
    this.cloud = cloud;
    this.faults = faults;
    this.now = now;
    Curve busy = busyShare(cloud.start().getEpochSecond());
    for (Machine vm : cloud.vms().values()) {
      loads.put(vm, busy.times(vm.guest().busyCores()).withNoise(vm.serial(), LOAD_NOISE));
    }
  }

  /**
   * Before the start, each day is quiet for eight hours and busy for eight, and busier than the day
   * before. From the start on it is always busy, so that a hot host stays hot while its plan waits.
   */
  private static Curve busyShare(long start) {
    Curve day = Curve.wave(Duration.ofDays(1), Duration.ofHours(-4));
    return time -> {
      if (time >= start) {
        return 1;
      }
      long daysAgo = Duration.ofSeconds(start - time).plus(UNTIL_QUIETEST).toDays();
      double peak = 1 - DAILY_GROWTH * Math.max(0, daysAgo - 1);
      double level = Math.max(0, Math.min(1, 0.5 + day.at(time - start)));
      return QUIET_SHARE + (peak - QUIET_SHARE) * level;
    };
  }

  Map<String, Series> coresByVm(Instant from, Instant to) {
    long[] all = sampleTimes(from, to);
    Map<String, Series> cores = new HashMap<>();
    loads.forEach(
        (vm, load) -> {
          long[] times =
              Arrays.stream(all).filter(t -> vm.runs(Instant.ofEpochSecond(t))).toArray();
          if (times.length > 0) {
            cores.put(
                vm.id(), Series.of(times, Arrays.stream(times).mapToDouble(load::at).toArray()));
          }
        });
    return cores;
  }

  Map<String, PowerReading> readings(Iterable<String> hosts) {
    Map<String, Double> cores = coresByHost(now);
    Map<String, PowerReading> readings = new LinkedHashMap<>();
    hosts.forEach(host -> readings.put(host, reading(host, cores.getOrDefault(host, 0.0), now)));
    return readings;
  }

  List<PastReading> past(Instant from, Instant to) {
    List<PastReading> past = new ArrayList<>();
    for (long second : sampleTimes(from, to)) {
      Instant time = Instant.ofEpochSecond(second);
      coresByHost(time)
          .forEach(
              (host, cores) -> {
                if (time.isBefore(to)
                    && reading(host, cores, time) instanceof PowerReading.Known known) {
                  past.add(new PastReading(host, time, known, OptionalDouble.of(cores)));
                }
              });
    }
    return past;
  }

  private PowerReading reading(String host, double cores, Instant time) {
    if (!cloud.hosts().containsKey(host)) {
      return new PowerReading.Unknown("The simulated cloud has no such host.");
    }
    if (faults.isBmcDead(host, time)) {
      return new PowerReading.Unknown("Its BMC did not answer.");
    }
    double watts = Hypervisor.CURVE.wattsAt(cores) + faults.extraWatts(host, time);
    Curve shown = Curve.constant(watts).withNoise(host.hashCode(), METER_NOISE);
    return new PowerReading.Known(Math.max(1, Math.rint(shown.at(time.getEpochSecond()))), SOURCE);
  }

  private Map<String, Double> coresByHost(Instant time) {
    Map<String, Double> cores = new LinkedHashMap<>();
    cloud.hosts().keySet().forEach(host -> cores.put(host, 0.0));
    loads.forEach(
        (vm, load) -> {
          if (vm.runs(time)) {
            cores.merge(vm.host(time), load.at(time.getEpochSecond()), Double::sum);
          }
        });
    cores.replaceAll((host, used) -> Math.min(used, Hypervisor.CORES));
    return cores;
  }

  private long[] sampleTimes(Instant from, Instant to) {
    long start =
        Math.max(from.plusNanos(999_999_999).getEpochSecond(), cloud.dawn().getEpochSecond());
    long end = Math.min(to.getEpochSecond(), now.getEpochSecond());
    long first = Math.floorDiv(start + SAMPLE_SECONDS - 1, SAMPLE_SECONDS) * SAMPLE_SECONDS;
    return LongStream.iterate(first, time -> time <= end, time -> time + SAMPLE_SECONDS).toArray();
  }
}
