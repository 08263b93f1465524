package dev.trimtab.algorithms.placement.greedy;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import com.carrotsearch.hppc.IntArrayDeque;
import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/**
 * Makes room for a stranded container by putting out one or two other new ones, which then wait in
 * its stead. The lightest go. A container gains weight each time that it finds no room, so those
 * that are hard to place come to stay, and those that fit anywhere are left to fill the gaps.
 */
final class Ejection {
  private static final int NOBODY = -1;
  private static final int HOSTS_COMPARED = 50;

  /** For each new container, the trials without a gain after which the hosts count as full. */
  private static final long PATIENCE = 20_000;

  /** Made even when time is up: a few hundredths of a second matter less than a refusal. */
  private static final long FEWEST_TRIALS = 1_000_000;

  private static final long MOST_TRIALS = 30_000_000;

  /** Asking the rules takes about as long as this many looks at the free room. */
  private static final int RULES_TRIALS = 10;

  /** Those who must leave a host, and their weight. */
  private record Exit(int host, int one, int other, double weight) {}

  private final Site site;
  private final long patience;
  private final double[] weight;

  /** By host, the containers that may be put out. */
  private final IntArrayList[] guests;

  private final IntArrayDeque waiting = new IntArrayDeque();
  private final SplittableRandom random = new SplittableRandom(1);
  private long trials;

  /** The arrivals are the new containers, whether the site has placed them or not. */
  Ejection(Site site, int[] arrivals) {
    this.site = site;
    patience = PATIENCE * arrivals.length;
    weight = new double[site.placed().length];
    guests = new IntArrayList[site.hosts()];
    Arrays.setAll(guests, host -> new IntArrayList());
    for (int container : arrivals) {
      burden(container);
      if (site.placed()[container] == NOWHERE) {
        waiting.addLast(container);
      } else {
        enrol(container);
      }
    }
  }

  /** The host of every container, from the moment when the fewest waited. */
  int[] fullest(BooleanSupplier inTime) {
    int[] best = site.placed().clone();
    int fewest = waiting.size();
    long lastGain = 0;
    while (fewest > 0
        && trials < Math.min(lastGain + patience, MOST_TRIALS)
        && (trials < FEWEST_TRIALS || inTime.getAsBoolean())) {
      seat(waiting.removeFirst());
      if (waiting.size() < fewest) {
        fewest = waiting.size();
        System.arraycopy(site.placed(), 0, best, 0, best.length);
        lastGain = trials;
      }
    }
    return best;
  }

  private void seat(int container) {
    Exit exit = new Exit(NOWHERE, NOBODY, NOBODY, Double.POSITIVE_INFINITY);
    int first = random.nextInt(site.hosts());
    for (int i = 0; i < Math.min(HOSTS_COMPARED, site.hosts()) && exit.weight() > 0; i++) {
      exit = lighter(exit, container, (first + i) % site.hosts());
    }
    if (exit.host() == NOWHERE) {
      waiting.addLast(container);
      return;
    }
    if (exit.weight() > 0) {
      burden(container);
    }
    eject(exit.one());
    eject(exit.other());
    site.place(container, exit.host());
    enrol(container);
  }

  /** The lightest way onto the host, if it is lighter than the best so far. */
  private Exit lighter(Exit soFar, int container, int host) {
    if (admitsWithout(container, host, NOBODY, NOBODY)) {
      return new Exit(host, NOBODY, NOBODY, 0);
    }
    Exit best = soFar;
    IntArrayList here = guests[host];
    for (int i = 0; i < here.size(); i++) {
      int one = here.get(i);
      for (int j = i; j < here.size() && weight[one] < best.weight(); j++) {
        int other = i == j ? NOBODY : here.get(j);
        double both = weight[one] + (i == j ? 0 : weight[other]);
        trials++;
        if (both < best.weight() && admitsWithout(container, host, one, other)) {
          best = new Exit(host, one, other, both);
        }
      }
    }
    return best;
  }

  private boolean admitsWithout(int container, int host, int one, int other) {
    trials++;
    long[] demand = site.demand(container);
    for (int r = 0; r < demand.length; r++) {
      if (demand[r] > site.free(host, r) + freed(one, r) + freed(other, r)) {
        return false;
      }
    }
    trials += RULES_TRIALS;
    lift(one);
    lift(other);
    boolean admits = site.admits(container, host);
    putBack(one, host);
    putBack(other, host);
    return admits;
  }

  private long freed(int container, int resource) {
    return container == NOBODY ? 0 : site.demand(container)[resource];
  }

  private void lift(int container) {
    if (container != NOBODY) {
      site.lift(container);
    }
  }

  private void putBack(int container, int host) {
    if (container != NOBODY) {
      site.place(container, host);
    }
  }

  private void eject(int container) {
    if (container != NOBODY) {
      guests[site.placed()[container]].removeElement(container);
      site.lift(container);
      waiting.addLast(container);
    }
  }

  private void enrol(int container) {
    if (site.mayLift(container)) {
      guests[site.placed()[container]].add(container);
    }
  }

  /** One that asks for nothing still weighs something, since a rule may count it. */
  private void burden(int container) {
    weight[container] += Math.max(1e-6, site.summedDemand(container));
  }
}
