package dev.trimtab.algorithms.power;

import dev.trimtab.algorithms.power.model.Departure;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Group;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.model.VmLoad;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Moves;
import dev.trimtab.algorithms.series.Series;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Builds a small cloud, whose hosts have 64 cores, a limit of 800 W and 200 W + 10 W a core. */
public final class Rack {
  public static final Instant NOW = Instant.parse("2026-03-04T12:00:00Z");
  public static final PowerCurve CURVE = new PowerCurve(200, 10, PowerCurve.Source.RATED);
  public static final Leeway FREE = new Leeway(100, Map.of());
  public static final Size SMALL = new Size(4, 4, 0);

  private final Map<String, Host> hosts = new LinkedHashMap<>();
  private final Map<String, HostPower> power = new HashMap<>();
  private final List<Vm> vms = new ArrayList<>();
  private final Map<String, VmLoad> loads = new HashMap<>();

  /** Five minutes apart, and the last is of now. */
  public static Series series(double... values) {
    return seriesTo(NOW, values);
  }

  public static Series seriesTo(Instant end, double... values) {
    long[] times = new long[values.length];
    Arrays.setAll(times, i -> end.getEpochSecond() - 300L * (values.length - 1 - i));
    return Series.of(times, values);
  }

  /** By age in readings, for a day. */
  public static Series day(IntToDoubleFunction byAge) {
    return series(
        IntStream.rangeClosed(0, 288).mapToDouble(i -> byAge.applyAsDouble(288 - i)).toArray());
  }

  public static Host plainHost(String name, Size free, Host.Status status) {
    return new Host(name, 64, free, Size.NONE, free, Optional.empty(), status);
  }

  public static Vm plainVm(String name, String host, Size size, Needs needs, Departure... left) {
    return new Vm(name, name, host, size, needs, true, Optional.empty(), List.of(left));
  }

  public static Needs in(Group.Policy policy) {
    return new Needs(Optional.empty(), Optional.of(new Group("group", policy, 1)));
  }

  public static Needs only(String... hosts) {
    return new Needs(Optional.of(Set.of(hosts)), Optional.empty());
  }

  public Rack host(String name, double watts) {
    return host(name, series(watts));
  }

  public Rack host(String name, Series watts) {
    return host(
        name,
        new HostPower(800, watts.last(1).value(0), OptionalDouble.empty(), false, CURVE, watts));
  }

  public Rack host(String name, HostPower drawn) {
    power.put(name, drawn);
    return unread(name);
  }

  public Rack unread(String name) {
    return free(name, new Size(256, 256, 0));
  }

  public Rack free(String name, Size free) {
    hosts.put(name, plainHost(name, free, Host.Status.OPEN));
    return this;
  }

  public Rack status(String name, Host.Status status) {
    hosts.put(name, plainHost(name, hosts.get(name).capacity(), status));
    return this;
  }

  public Rack vm(String name, String host, double cores) {
    return vm(name, host, cores, Needs.NONE);
  }

  public Rack vm(String name, String host, double cores, Needs needs) {
    return vm(plainVm(name, host, SMALL, needs), new VmLoad(day(age -> cores), true));
  }

  public Rack vm(Vm vm, VmLoad load) {
    vms.add(vm);
    loads.put(vm.id(), load);
    return this;
  }

  public Fleet fleet() {
    Map<String, String> unknown = new HashMap<>();
    hosts.keySet().stream()
        .filter(host -> !power.containsKey(host))
        .forEach(host -> unknown.put(host, "No reply."));
    return new Fleet(NOW, new Inventory(List.copyOf(hosts.values()), vms), power, unknown, loads);
  }

  /** Such as "vm>host". */
  public static List<String> routes(Moves moves) {
    return moves.moves().stream().map(move -> move.vm().name() + ">" + move.to()).toList();
  }
}
