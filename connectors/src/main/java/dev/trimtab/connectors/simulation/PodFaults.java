package dev.trimtab.connectors.simulation;

import dev.trimtab.connectors.pods.Workload;
import java.util.HashSet;
import java.util.Set;

/** What goes wrong with simulated pods. A count of zero ends a fault. */
public final class PodFaults {
  /** What becomes of a new pod. */
  public enum Fate {
    LANDS_ELSEWHERE,
    NEVER_READY,
    CRASHES_LATER
  }

  private final Afflictions<Fate> due = new Afflictions<>();
  private final Set<Workload> edited = new HashSet<>();
  private volatile boolean evictionsRefused;

  PodFaults() {}

  public void afflictNextPods(Fate fate, int count) {
    due.set(fate, count);
  }

  /** As a disruption budget with nothing to spare does. */
  public void refuseEvictions(boolean refused) {
    evictionsRefused = refused;
  }

  /** As if its owner had updated it. */
  public synchronized void edit(Workload workload) {
    edited.add(workload);
  }

  synchronized boolean isEdited(Workload workload) {
    return edited.contains(workload);
  }

  boolean refusesEvictions() {
    return evictionsRefused;
  }

  boolean strikes(Fate fate) {
    return due.strikes(fate);
  }
}
