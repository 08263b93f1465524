package dev.trimtab.algorithms.placement.search;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.terms.Fee;
import dev.trimtab.algorithms.placement.terms.Term;
import dev.trimtab.algorithms.placement.terms.Terms;

/** Where one lane has the containers, and what that costs. */
final class Arrangement {
  final int[] host;
  final Loads loads;
  final Watches rules;
  final Away away;

  private final Terrain terrain;
  private final Term[] terms;
  private final Fee[] fees;
  private final double[] mostGain;
  private double ofContainers;

  Arrangement(Terrain terrain) {
    this.terrain = terrain;
    host = terrain.start.clone();
    loads = new Loads(terrain);
    rules = new Watches(terrain);
    away = new Away(terrain);
    terms = Terms.ofCosts(terrain.problem);
    fees = Terms.ofFees(terrain.problem);
    mostGain = new double[terrain.nobody + 1];
    for (int container = 0; container < host.length; container++) {
      for (int i = 0; i < terms.length && host[container] != NOWHERE; i++) {
        terms[i].step(container, host[container], 1);
        mostGain[container] += terms[i].mostGain(container);
      }
    }
  }

  /** Makes the change if it adds no more than the allowance to costs, fines and tolls. */
  void attempt(Chain chain, double allowance) {
    int first = chain.first;
    int second = chain.second;
    int more = away.change(first, chain.from, chain.via);
    double fee = fee(first, chain.from, chain.via);
    if (second != terrain.nobody) {
      more += away.change(second, chain.via, chain.to);
      fee += fee(second, chain.via, chain.to);
    }
    if (!away.hasRoomFor(more)) {
      return;
    }
    double spare = allowance - loadChange(chain) - fee - away.toll() * more;
    if (spare + mostGain[first] + mostGain[second] + rules.relief(first) + rules.relief(second) >= 0
        && terrain.couldHold(first, chain.via)
        && (second == terrain.nobody || terrain.couldHold(second, chain.to))) {
      attemptTerms(chain, spare);
    }
  }

  /** The change in cost if the container moved alone. */
  double change(int container, int to) {
    int from = host[container];
    double change =
        loads.change(to, container, terrain.nobody)
            + loads.change(from, terrain.nobody, container)
            + fee(container, from, to)
            + shiftCosts(container, from, to);
    shiftCosts(container, to, from);
    return change;
  }

  /** Puts every container on the given host. */
  void become(int[] other) {
    for (int container : terrain.movable) {
      if (host[container] != other[container]) {
        ofContainers += shiftCosts(container, host[container], other[container]);
        rules.shift(container, host[container], other[container]);
        settle(container, other[container]);
      }
    }
  }

  /** With the fines for overfilling, and up to a constant. */
  double cost() {
    return loads.total() + ofContainers;
  }

  private double loadChange(Chain chain) {
    int nobody = terrain.nobody;
    double change = loads.change(chain.via, chain.first, chain.second);
    if (chain.second == nobody || chain.to == chain.from) {
      return change + loads.change(chain.from, chain.second, chain.first);
    }
    return change
        + loads.change(chain.from, nobody, chain.first)
        + loads.change(chain.to, chain.second, nobody);
  }

  /** Terms have a state, so they can only be tried and taken back. */
  private void attemptTerms(Chain chain, double spare) {
    boolean both = chain.second != terrain.nobody;
    double dearer = both ? shiftCosts(chain.second, chain.via, chain.to) : 0;
    dearer += shiftCosts(chain.first, chain.from, chain.via);
    if (dearer <= spare + rules.relief(chain.first) + rules.relief(chain.second)
        && rules.attempt(chain, spare - dearer)) {
      ofContainers += dearer;
      settle(chain.first, chain.via);
      if (both) {
        settle(chain.second, chain.to);
      }
      return;
    }
    shiftCosts(chain.first, chain.via, chain.from);
    if (both) {
      shiftCosts(chain.second, chain.to, chain.via);
    }
  }

  private double shiftCosts(int container, int from, int to) {
    double change = 0;
    for (Term term : terms) {
      change += term.step(container, from, -1) + term.step(container, to, 1);
    }
    return change;
  }

  private double fee(int container, int from, int to) {
    double change = 0;
    for (Fee fee : fees) {
      change += fee.at(container, to) - fee.at(container, from);
    }
    return change;
  }

  private void settle(int container, int to) {
    int from = host[container];
    ofContainers += fee(container, from, to);
    loads.step(container, from, -1);
    loads.step(container, to, 1);
    away.note(container, from, to);
    host[container] = to;
  }
}
