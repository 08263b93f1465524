package dev.trimtab.algorithms.power.model;

import java.util.List;

/** Every host, and every VM that is on one of them. */
public record Inventory(List<Host> hosts, List<Vm> vms) {
  public Inventory {
    hosts = List.copyOf(hosts);
    vms = List.copyOf(vms);
  }
}
