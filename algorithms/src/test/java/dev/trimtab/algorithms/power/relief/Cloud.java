package dev.trimtab.algorithms.power.relief;

import dev.trimtab.algorithms.power.model.Departure;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.model.VmLoad;
import dev.trimtab.algorithms.series.Series;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;

/** Hosts that draw 200 W and 10 W for each core in use, may draw 800 W, and hold 256 GiB. */
final class Cloud {
  static final Instant NOW = Instant.parse("2024-05-09T00:00:00Z");
  static final double GIB = 1L << 30;
  static final double LIMIT = 800;
  static final Size CAPACITY = new Size(400, 256 * GIB, 0);
  private static final PowerCurve CURVE = PowerCurve.rated(200, 1200, 100);
  private static final int SAMPLES = 3 * 288;

  final Map<String, Host.Status> statuses = new HashMap<>();
  final Map<String, Double> trustedForecasts = new HashMap<>();
  final Map<String, String> unknown = new HashMap<>();
  private final List<String> hosts;
  private final List<Guest> guests = new ArrayList<>();

  /** A VM in the making. */
  static final class Guest {
    double gibibytes = 4;
    Needs needs = Needs.NONE;
    Optional<String> whyFixed = Optional.empty();
    List<Departure> departures = List.of();
    private final String name;
    private final String host;
    private final Series cores;

    private Guest(String name, String host, Series cores) {
      this.name = name;
      this.host = host;
      this.cores = cores;
    }

    private Vm toVm() {
      Size size = new Size(Math.ceil(cores.peak()), gibibytes * GIB, 0);
      return new Vm(name, name, host, size, needs, true, whyFixed, departures);
    }
  }

  Cloud(String... hosts) {
    this.hosts = List.of(hosts);
  }

  Guest steady(String name, String host, double cores) {
    return vm(name, host, age -> cores);
  }

  /** The load is given by a sample's age, in steps of five minutes. */
  Guest vm(String name, String host, IntToDoubleFunction cores) {
    long[] times = new long[SAMPLES];
    double[] values = new double[SAMPLES];
    Arrays.setAll(times, i -> NOW.getEpochSecond() - 300L * (SAMPLES - i));
    Arrays.setAll(values, i -> cores.applyAsDouble(SAMPLES - 1 - i));
    Guest guest = new Guest(name, host, Series.of(times, values));
    guests.add(guest);
    return guest;
  }

  Fleet fleet() {
    Map<String, VmLoad> loads = new HashMap<>();
    guests.forEach(guest -> loads.put(guest.name, new VmLoad(guest.cores, true)));
    List<Vm> vms = guests.stream().map(Guest::toVm).toList();
    List<Host> all = new ArrayList<>();
    Map<String, HostPower> power = new HashMap<>();
    for (String name : hosts) {
      List<Vm> own = vms.stream().filter(vm -> vm.host().equals(name)).toList();
      Size allocated = own.stream().map(Vm::size).reduce(Size.NONE, Size::plus);
      Host.Status status = statuses.getOrDefault(name, Host.Status.OPEN);
      all.add(new Host(name, 100, CAPACITY, allocated, CAPACITY, Optional.empty(), status));
      double watts =
          CURVE.wattsAt(own.stream().mapToDouble(vm -> loads.get(vm.id()).coresNow()).sum());
      if (!unknown.containsKey(name)) {
        OptionalDouble forecast = OptionalDouble.of(trustedForecasts.getOrDefault(name, watts));
        power.put(name, new HostPower(LIMIT, watts, forecast, true, CURVE));
      }
    }
    return new Fleet(NOW, new Inventory(all, vms), power, unknown, loads);
  }
}
