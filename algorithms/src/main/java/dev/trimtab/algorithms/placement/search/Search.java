package dev.trimtab.algorithms.placement.search;

import dev.trimtab.algorithms.placement.model.Problem;
import java.util.SplittableRandom;

/** Lowers a problem's cost by single moves. */
public final class Search {
  private Search() {}

  /** Returns a host for each container. It is never worse than the start. */
  public static int[] run(Problem problem, int[] start, Effort effort) {
    Arrangement now = new Arrangement(problem, start);
    SplittableRandom random = new SplittableRandom(effort.seed());
    int[] host = start.clone();
    long steps =
        effort instanceof Effort.Steps count ? Math.min(count.count(), 2_000_000) : 2_000_000;
    for (long step = 0; step < steps && start.length > 0; step++) {
      int container = random.nextInt(start.length);
      int to = random.nextInt(problem.cluster().hosts().count());
      if (now.descend(container, host[container], to)) {
        host[container] = to;
      }
    }
    return host;
  }
}
