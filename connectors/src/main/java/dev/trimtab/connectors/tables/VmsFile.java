package dev.trimtab.connectors.tables;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.power.model.Group;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.connectors.tables.HypervisorsFile.Hypervisor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** The table {@code vm,cpu,memory,host[,zone,group,policy,pinned]}. */
final class VmsFile {
  private static final int MAX_VMS = 1_000_000;
  private static final Column VM = new Column("vm", "vm_name", "instance", "name");
  private static final Column CPU = new Column("cpu", "cpus", "vcpus", "vcpu");
  private static final Column GROUP = new Column("group", "server_group");
  private static final Column POLICY = new Column("policy", "group_policy");
  private static final Optional<String> PINNED = Optional.of("It is pinned to its host.");

  private final Table table;
  private final Path hostsFile;
  private final Map<String, Hypervisor> hosts;
  private final Map<String, Set<String>> zones;
  private final Map<String, Group> groups = new HashMap<>();

  /** At least one, in the order of their names. */
  static List<Vm> read(Path file, Path hostsFile, Map<String, Hypervisor> hosts) {
    List<Column> needed = List.of(VM, CPU, HypervisorsFile.MEMORY, HostsFile.HOST);
    List<Column> optional = List.of(HostsFile.ZONE, GROUP, POLICY, ContainersFile.PINNED);
    try (Table table = Table.open(file, needed, optional)) {
      List<Vm> vms = new VmsFile(table, hostsFile, hosts).rows();
      if (vms.isEmpty()) {
        throw new BadInputException(file, "it lists no VM. Add a row for each.");
      }
      return vms.stream().sorted(Comparator.comparing(Vm::name)).toList();
    }
  }

  private VmsFile(Table table, Path hostsFile, Map<String, Hypervisor> hosts) {
    this.table = table;
    this.hostsFile = hostsFile;
    this.hosts = hosts;
    zones =
        hosts.values().stream()
            .collect(
                groupingBy(host -> host.zone().orElse(""), mapping(Hypervisor::name, toSet())));
  }

  private List<Vm> rows() {
    Supplier<String> vm = table.uniqueNames(VM);
    DoubleSupplier cpu = HypervisorsFile.positive(table, CPU, Unit.SIZE);
    DoubleSupplier memory = table.knownAmounts(HypervisorsFile.MEMORY, Unit.SIZE);
    Supplier<String> host = table.namesIfAny(HostsFile.HOST);
    Supplier<String> zone = table.namesIfAny(HostsFile.ZONE);
    Supplier<String> group = table.namesIfAny(GROUP);
    Supplier<String> policy = table.namesIfAny(POLICY);
    BooleanSupplier pinned = Answers.of(table, ContainersFile.PINNED);
    var names = new Names();
    List<Vm> vms = new ArrayList<>();
    while (table.next()) {
      String name = vm.get();
      names.define(table, VM, name, MAX_VMS);
      vms.add(
          new Vm(
              name,
              name,
              host(host.get()),
              new Size(cpu.getAsDouble(), memory.getAsDouble(), 0),
              new Needs(hostsIn(zone.get()), group(group.get(), policy.get())),
              true,
              pinned.getAsBoolean() ? PINNED : Optional.empty(),
              List.of()));
    }
    return vms;
  }

  private String host(String name) {
    Hypervisor host = hosts.get(name);
    if (host == null) {
      throw table.problem(
          HostsFile.HOST,
          name.isEmpty()
              ? "is empty. Write where the VM runs, or remove the row."
              : "is not in %s. Spell it as that file does, or add it there.".formatted(hostsFile));
    }
    return host.name();
  }

  private Optional<Set<String>> hostsIn(String zone) {
    if (zone.isEmpty()) {
      return Optional.empty();
    }
    if (!zones.containsKey(zone)) {
      throw table.problem(
          HostsFile.ZONE,
          "is no host's zone in %s. Add it there, or empty the cell.".formatted(hostsFile));
    }
    return Optional.of(zones.get(zone));
  }

  private Optional<Group> group(String name, String policy) {
    if (name.isEmpty()) {
      if (!policy.isEmpty()) {
        throw table.problem(POLICY, "belongs to no group. Name the group, or empty the cell.");
      }
      return Optional.empty();
    }
    var group = new Group(name, policy(policy), 1);
    if (!groups.computeIfAbsent(name, first -> group).equals(group)) {
      throw table.problem(GROUP, "has another policy on an earlier row. Write the same on each.");
    }
    return Optional.of(group);
  }

  private Group.Policy policy(String text) {
    return switch (text.toLowerCase(Locale.ROOT).replaceAll("[_ ]", "-")) {
      case "", "anti-affinity" -> Group.Policy.ANTI_AFFINITY;
      case "affinity" -> Group.Policy.AFFINITY;
      case "soft-anti-affinity" -> Group.Policy.SOFT_ANTI_AFFINITY;
      case "soft-affinity" -> Group.Policy.SOFT_AFFINITY;
      default ->
          throw table.problem(
              POLICY,
              "is unknown. Write anti-affinity, affinity, soft-anti-affinity or soft-affinity.");
    };
  }
}
