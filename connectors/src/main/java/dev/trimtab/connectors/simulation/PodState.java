package dev.trimtab.connectors.simulation;

import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.pods.Replicas;
import dev.trimtab.connectors.pods.Workload;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The simulator's hosts and pods, as they are stored. Its collections change in place.
 *
 * @param capacity of each host
 * @param workloads by path
 * @param moves by key
 * @param writes how many each workload or host has accepted
 */
record PodState(
    List<String> hosts,
    Resources capacity,
    Set<String> cordoned,
    Map<String, Deployed> workloads,
    List<Instance> pods,
    Map<String, Moving> moves,
    Map<String, Integer> writes) {

  /** A workload. The requests are one pod's, at its creation. */
  record Deployed(
      Workload workload, String app, int wanted, Resources requests, Optional<String> mark) {}

  /**
   * A pod. Its name is its uid too.
   *
   * @param readyAt empty if it never gets ready
   * @param crashesAt from then on, it is in a crash loop
   */
  record Instance(
      String workload,
      String name,
      String host,
      Optional<Instant> readyAt,
      Optional<Instant> crashesAt) {
    private static final int RESTARTS_IN_A_LOOP = 5;

    Replicas.Replica at(Instant now) {
      boolean crashing = crashesAt.filter(time -> !time.isAfter(now)).isPresent();
      boolean started = readyAt.filter(time -> !time.isAfter(now)).isPresent();
      return new Replicas.Replica(
          name, name, Optional.of(host), started && !crashing, crashing ? RESTARTS_IN_A_LOOP : 0);
    }
  }

  /** A move that has begun: the pod that is to go, and its replacement once there is one. */
  record Moving(String old, Optional<String> fresh) {}

  List<Instance> podsOf(Workload workload) {
    return pods.stream().filter(pod -> pod.workload().equals(workload.path())).toList();
  }

  Optional<Instance> pod(String name) {
    return pods.stream().filter(pod -> pod.name().equals(name)).findFirst();
  }

  void delete(String name) {
    pods.removeIf(pod -> pod.name().equals(name));
  }

  void countWrite(String target) {
    writes.merge(target, 1, Integer::sum);
  }

  /** As a ReplicaSet names its pods: a suffix that tells nothing, and never repeats. */
  static String podName(Workload workload, int serial) {
    int scrambled = 31 * workload.path().hashCode() + 7919 * serial;
    int suffixes = 35 * 36 * 36 * 36 * 36;
    int suffix = suffixes / 35 + Math.floorMod(scrambled, suffixes);
    return workload.name() + "-" + Integer.toString(suffix, Character.MAX_RADIX);
  }
}
