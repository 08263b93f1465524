package dev.trimtab.connectors.simulation;

import java.util.HashMap;
import java.util.Map;

/** How many more times each fate is to strike. */
public final class Afflictions<F> {
  private final Map<F, Integer> due = new HashMap<>();

  public synchronized void set(F fate, int count) {
    due.put(fate, count);
  }

  public synchronized void clear() {
    due.clear();
  }

  /** Uses one up, if any is left. */
  public synchronized boolean strikes(F fate) {
    int left = due.getOrDefault(fate, 0);
    due.put(fate, Math.max(0, left - 1));
    return left > 0;
  }
}
