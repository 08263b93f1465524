package dev.trimtab.algorithms.placement.terms;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Cost;

/** See {@link Cost.Disruption}. */
final class DisruptionTerm implements Term {
  private final int[] service;
  private final int[] home;
  private final double weight;
  private final int[] moved;
  private final int[] servicesThatMoved;
  private int most;

  DisruptionTerm(Cluster cluster, Cost.Disruption cost) {
    service = cluster.containers().service();
    home = cluster.containers().host();
    weight = cost.weight();
    moved = new int[cluster.services().count()];
    servicesThatMoved = new int[2 * service.length + 1];
    servicesThatMoved[0] = moved.length;
  }

  @Override
  public double step(int container, int host, int sign) {
    if (home[container] == host || home[container] == NOWHERE) {
      return 0;
    }
    int own = service[container];
    servicesThatMoved[moved[own]]--;
    moved[own] += sign;
    servicesThatMoved[moved[own]]++;
    if (moved[own] > most || servicesThatMoved[most] == 0) {
      most = moved[own];
      return sign * weight;
    }
    return 0;
  }

  @Override
  public double mostGain(int container) {
    return weight;
  }
}
