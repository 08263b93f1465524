package dev.trimtab.algorithms.placement.model;

import java.util.ArrayList;
import java.util.List;

/** Hosts, what runs on them, and the rules for where it may run. Capacity always holds. */
public record Cluster(
    List<Resource> resources,
    Hosts hosts,
    Services services,
    Containers containers,
    List<Rule> rules) {

  public Cluster with(Hosts other) {
    return new Cluster(resources, other, services, containers, rules);
  }

  public Cluster with(Containers other) {
    return new Cluster(resources, hosts, services, other, rules);
  }

  public Cluster plus(Rule rule) {
    List<Rule> all = new ArrayList<>(rules);
    all.add(rule);
    return new Cluster(resources, hosts, services, containers, List.copyOf(all));
  }

  /** The same cluster, with its containers on other hosts. */
  public Cluster arranged(int[] host) {
    return with(containers.on(host));
  }

  /** How many containers each service has, placed or not. */
  public int[] replicas() {
    int[] replicas = new int[services.count()];
    for (int service : containers.service()) {
      replicas[service]++;
    }
    return replicas;
  }
}
