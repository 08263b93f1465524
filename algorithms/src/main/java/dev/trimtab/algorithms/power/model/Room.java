package dev.trimtab.algorithms.power.model;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Which hosts may take a VM, by allocation, zones, aggregates and server groups. Arrivals count and
 * departures do not: a VM holds its room on both hosts while it migrates, and may never leave.
 */
public final class Room {
  /** Why a host cannot take a VM. */
  public enum Obstacle {
    CLOSED("is disabled or down"),
    AVOIDED("is avoided after failed migrations"),
    NOT_ALLOWED("is outside its zone or aggregates"),
    VCPUS("has too few vCPUs left"),
    MEMORY("has too little memory left"),
    DISK("has too little disk left"),
    GROUP("would break its server group");

    private final String words;

    Obstacle(String words) {
      this.words = words;
    }

    /** What follows a host's name, such as "has too little memory left". */
    public String words() {
      return words;
    }
  }

  private final Map<String, Size> arrived = new HashMap<>();

  /** By group, then by host. */
  private final Map<String, Map<String, Integer>> members = new HashMap<>();

  public Room(Inventory inventory) {
    inventory.vms().forEach(vm -> join(vm.needs(), vm.host()));
  }

  /** For a VM that exists. The only member of an affinity group is free to move. */
  public Optional<Obstacle> obstacle(Vm vm, Host host) {
    return obstacle(vm.size(), vm.needs(), host, 1);
  }

  /** For a new VM. */
  public Optional<Obstacle> obstacle(Size size, Needs needs, Host host) {
    return obstacle(size, needs, host, 0);
  }

  /** Whether the host would take the VM if enough of its own left. */
  public boolean allows(Vm vm, Host host) {
    return obstacle(Size.NONE, vm.needs(), host, 1).isEmpty() && vm.size().fitsIn(host.largestVm());
  }

  /** How many members of the VM's group are on the host, or on their way to it. */
  public int membersOn(Needs needs, Host host) {
    return needs.group().map(group -> hostsOf(group).getOrDefault(host.name(), 0)).orElse(0);
  }

  public Size free(Host host) {
    return host.capacity()
        .minus(host.allocated())
        .minus(arrived.getOrDefault(host.name(), Size.NONE));
  }

  public void arrive(Size size, Needs needs, Host host) {
    arrived.merge(host.name(), size, Size::plus);
    join(needs, host.name());
  }

  private Optional<Obstacle> obstacle(Size size, Needs needs, Host host, int itself) {
    if (host.status() != Host.Status.OPEN) {
      return Optional.of(host.status() == Host.Status.AVOIDED ? Obstacle.AVOIDED : Obstacle.CLOSED);
    }
    if (needs.hosts().isPresent() && !needs.hosts().get().contains(host.name())) {
      return Optional.of(Obstacle.NOT_ALLOWED);
    }
    Size free = free(host);
    Size largest = host.largestVm();
    if (size.vcpus() > Math.min(free.vcpus(), largest.vcpus())) {
      return Optional.of(Obstacle.VCPUS);
    }
    if (size.memoryBytes() > Math.min(free.memoryBytes(), largest.memoryBytes())) {
      return Optional.of(Obstacle.MEMORY);
    }
    if (size.diskBytes() > 0
        && size.diskBytes() > Math.min(free.diskBytes(), largest.diskBytes())) {
      return Optional.of(Obstacle.DISK);
    }
    return needs.group().filter(group -> breaks(group, host, itself)).map(group -> Obstacle.GROUP);
  }

  private boolean breaks(Group group, Host host, int itself) {
    Map<String, Integer> hosts = hostsOf(group);
    int there = hosts.getOrDefault(host.name(), 0);
    return switch (group.policy()) {
      case ANTI_AFFINITY -> there >= group.mostOnAHost();
      case AFFINITY -> hosts.values().stream().mapToInt(count -> count).sum() - there > itself;
      case SOFT_AFFINITY, SOFT_ANTI_AFFINITY -> false;
    };
  }

  private Map<String, Integer> hostsOf(Group group) {
    return members.getOrDefault(group.id(), Map.of());
  }

  private void join(Needs needs, String host) {
    needs
        .group()
        .ifPresent(
            group ->
                members
                    .computeIfAbsent(group.id(), id -> new HashMap<>())
                    .merge(host, 1, Integer::sum));
  }
}
