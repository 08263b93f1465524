package dev.trimtab.connectors.tables;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.trace.Rating;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** The table {@code host,cpu,memory,idle_watts,peak_watts,limit_watts[,zone,disabled]}. */
final class HypervisorsFile {
  /** Nova's default. Memory is not overcommitted. */
  private static final int VCPUS_FOR_A_CORE = 4;

  private static final Column CPU = new Column("cpu", "cpus", "cores", "cpu_cores");
  static final Column MEMORY = new Column("memory", "mem", "ram", "memory_bytes");
  private static final Column IDLE = new Column("idle_watts", "idle_w");
  private static final Column PEAK = new Column("peak_watts", "peak_w");
  private static final Column LIMIT = new Column("limit_watts", "limit_w");
  private static final Column DISABLED = new Column("disabled");

  /** A host as its row describes it. */
  record Hypervisor(
      String name,
      double cores,
      double memory,
      Rating rating,
      Optional<String> zone,
      boolean disabled) {
    Host holding(Size allocated) {
      var capacity = new Size(VCPUS_FOR_A_CORE * cores, memory, 0);
      Host.Status status = disabled ? Host.Status.DISABLED : Host.Status.OPEN;
      return new Host(name, cores, capacity, allocated, capacity, zone, status);
    }
  }

  private HypervisorsFile() {}

  /** At least one, by name. */
  static SortedMap<String, Hypervisor> read(Path file) {
    List<Column> needed = List.of(HostsFile.HOST, CPU, MEMORY, IDLE, PEAK, LIMIT);
    SortedMap<String, Hypervisor> hosts = new TreeMap<>();
    try (Table table = Table.open(file, needed, List.of(HostsFile.ZONE, DISABLED))) {
      Supplier<String> host = table.uniqueNames(HostsFile.HOST);
      DoubleSupplier cpu = positive(table, CPU, Unit.SIZE);
      DoubleSupplier memory = positive(table, MEMORY, Unit.SIZE);
      DoubleSupplier idle = table.knownAmounts(IDLE, Unit.WATTS);
      DoubleSupplier peak = table.knownAmounts(PEAK, Unit.WATTS);
      DoubleSupplier limit = positive(table, LIMIT, Unit.WATTS);
      Supplier<String> zone = table.namesIfAny(HostsFile.ZONE);
      BooleanSupplier disabled = Answers.of(table, DISABLED);
      var names = new Names();
      while (table.next()) {
        String name = host.get();
        names.define(table, HostsFile.HOST, name, HostsFile.MAX_HOSTS);
        double cores = cpu.getAsDouble();
        Rating rating =
            rating(table, cores, idle.getAsDouble(), peak.getAsDouble(), limit.getAsDouble());
        Optional<String> in = Optional.of(zone.get()).filter(text -> !text.isEmpty());
        hosts.put(
            name,
            new Hypervisor(name, cores, memory.getAsDouble(), rating, in, disabled.getAsBoolean()));
      }
    }
    if (hosts.isEmpty()) {
      throw new BadInputException(file, "it lists no host. Add a row for each.");
    }
    return hosts;
  }

  private static Rating rating(Table table, double cores, double idle, double peak, double limit) {
    if (peak <= idle) {
      throw table.problem(
          PEAK, "is not above idle_watts. Write what the host draws with every core busy.");
    }
    if (limit < idle) {
      throw table.problem(
          LIMIT, "is below idle_watts, which even an empty host draws. Raise it, in watts.");
    }
    return new Rating(PowerCurve.rated(idle, peak, cores), limit);
  }

  static DoubleSupplier positive(Table table, Column column, Unit unit) {
    DoubleSupplier cell = table.knownAmounts(column, unit);
    return () -> {
      double amount = cell.getAsDouble();
      if (amount == 0) {
        throw table.problem(column, "must be above 0. Correct it, or remove the row.");
      }
      return amount;
    };
  }
}
