package dev.trimtab.algorithms.green.published;

import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.model.Servers;

/** The processors on which a job meets its deadline with the least energy. */
final class LeastEnergy {
  private static final double ROUNDING = 1e-9;

  private LeastEnergy() {}

  static int processors(Window window, Servers servers) {
    int fewest = fewestInTime(window);
    // Past its last server's processors, more only add to the part that cannot be shared out.
    int filled = Math.min(window.most(), servers.holding(fewest) * servers.processorsEach());
    int best = Math.max(fewest, window.asked());
    for (int processors = fewest; processors <= filled; processors++) {
      if (processors != best
          && energy(window, servers, processors) < energy(window, servers, best) * (1 - ROUNDING)) {
        best = processors;
      }
    }
    return best;
  }

  /** All that it can use, if even those are too few. */
  private static int fewestInTime(Window window) {
    long deadline = window.job().deadline().orElse(Long.MAX_VALUE);
    int low = window.least();
    int high = window.most();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (window.earliest() + window.limit(middle) <= deadline) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** Of the servers that it keeps awake, in proportion only. */
  private static double energy(Window window, Servers servers, int processors) {
    double kw = servers.kw(processors, servers.holding(processors)) - servers.kw(0, 0);
    return kw * window.job().scaling().orElseThrow().stretch(window.asked(), processors);
  }
}
