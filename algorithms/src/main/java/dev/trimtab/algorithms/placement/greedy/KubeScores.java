package dev.trimtab.algorithms.placement.greedy;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import java.util.Arrays;
import java.util.Random;

/**
 * Chooses as kube-scheduler's default profile does for pods without preferences, on hosts without
 * zones: least allocated, balanced allocation, and twice the spread of a service over hosts. Like
 * it, this scores only a share of a large cluster, and goes on from there for the next pod.
 */
final class KubeScores implements Chooser {
  private static final int FULL = 100;
  private static final int SPREAD_WEIGHT = 2;
  private static final int HOST_SKEW = 3;
  private static final int FEWEST_SCORED = 100;

  private final Site site;
  private final Random random;
  private final LongIntHashMap siblings = new LongIntHashMap();
  private int next;

  KubeScores(Site site, long seed) {
    this.site = site;
    random = new Random(seed);
    int[] host = site.placed();
    for (int container = 0; container < host.length; container++) {
      if (host[container] != NOWHERE) {
        siblings.addTo(key(container, host[container]), 1);
      }
    }
  }

  @Override
  public int choose(int container) {
    int[] feasible = feasible(container);
    int[] spread =
        spread(Arrays.stream(feasible).map(h -> siblings.get(key(container, h))).toArray());
    int best = NOWHERE;
    long top = -1;
    int ties = 0;
    for (int i = 0; i < feasible.length; i++) {
      long score = resources(container, feasible[i]) + (long) SPREAD_WEIGHT * spread[i];
      if (score > top) {
        top = score;
        ties = 0;
      }
      if (score == top && random.nextInt(++ties) == 0) {
        best = feasible[i];
      }
    }
    if (best != NOWHERE) {
      siblings.addTo(key(container, best), 1);
    }
    return best;
  }

  /** How many feasible hosts end the look: half of a small cluster, down to 5% of a large one. */
  static int enough(int hosts) {
    return Math.max(FEWEST_SCORED, hosts * Math.max(5, 50 - hosts / 125) / 100);
  }

  /** The amounts asked include the new pod's. */
  static long leastAllocated(long cpuAsked, long cpu, long memoryAsked, long memory) {
    return (percentFree(cpuAsked, cpu) + percentFree(memoryAsked, memory)) / 2;
  }

  static long balancedAllocation(long cpuAsked, long cpu, long memoryAsked, long memory) {
    double gap = (double) cpuAsked / Math.max(1, cpu) - (double) memoryAsked / Math.max(1, memory);
    return (long) (FULL * (1 - Math.abs(gap) / 2));
  }

  /** From the replicas of the pod's service on each feasible host. */
  static int[] spread(int[] siblings) {
    double weight = Math.log(siblings.length + 2);
    int[] raw =
        Arrays.stream(siblings).map(n -> (int) Math.round(n * weight + HOST_SKEW - 1)).toArray();
    int least = Arrays.stream(raw).min().orElse(0);
    int most = Arrays.stream(raw).max().orElse(0);
    return Arrays.stream(raw).map(own -> FULL * (most + least - own) / most).toArray();
  }

  private static long percentFree(long asked, long capacity) {
    return (capacity - asked) * FULL / Math.max(1, capacity);
  }

  private int[] feasible(int container) {
    IntArrayList found = new IntArrayList();
    int enough = enough(site.hosts());
    for (int tried = 0; tried < site.hosts() && found.size() < enough; tried++) {
      if (site.admits(container, next)) {
        found.add(next);
      }
      next = (next + 1) % site.hosts();
    }
    return found.toArray();
  }

  private long resources(int container, int host) {
    long cpu = site.cluster().hosts().capacity()[host][site.cpu()];
    long memory = site.cluster().hosts().capacity()[host][site.memory()];
    long cpuAsked = cpu - site.free(host, site.cpu()) + site.demand(container)[site.cpu()];
    long memoryAsked =
        memory - site.free(host, site.memory()) + site.demand(container)[site.memory()];
    return leastAllocated(cpuAsked, cpu, memoryAsked, memory)
        + balancedAllocation(cpuAsked, cpu, memoryAsked, memory);
  }

  private long key(int container, int host) {
    return (long) site.service(container) * site.hosts() + host;
  }
}
