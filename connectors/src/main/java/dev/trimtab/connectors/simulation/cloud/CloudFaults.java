package dev.trimtab.connectors.simulation.cloud;

import static dev.trimtab.algorithms.rightsizing.Resources.GIB;

import dev.trimtab.connectors.cloud.Blueprint.Quota;
import dev.trimtab.connectors.simulation.Afflictions;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** What goes wrong in a simulated cloud. None of it outlives the process. */
public final class CloudFaults {
  private static final Quota USUAL_QUOTA = new Quota(50, 400, 800.0 * GIB);

  /** What becomes of a migration or a new VM. */
  public enum Fate {
    /** The VM stays where it was. */
    MIGRATION_FAILS,
    /** Until it is aborted. */
    MIGRATION_NEVER_ENDS,
    /** It runs until it is aborted, and then completes all the same. */
    MIGRATION_IGNORES_ABORT,
    /** It fails, and leaves the VM in error on its source. */
    MIGRATION_BREAKS_VM,
    CREATE_REFUSED,
    /** The call fails, and the VM appears half a minute later. */
    CREATE_LANDS_LATE,
    BUILD_FAILS,
    BUILD_NEVER_ENDS
  }

  private final InstantSource clock;
  private final Afflictions<Fate> due = new Afflictions<>();
  private final Timelines<Double> extraWatts = new Timelines<>(0.0);
  private final Timelines<Boolean> deadBmcs = new Timelines<>(false);
  private Quota quota = USUAL_QUOTA;

  CloudFaults(InstantSource clock) {
    this.clock = clock;
  }

  /** A count of zero ends a fault. */
  public void afflictNext(Fate fate, int count) {
    due.set(fate, count);
  }

  /** From now on the host draws so much more than its VMs explain. Zero ends it. */
  public synchronized void setExtraWatts(String host, double watts) {
    extraWatts.set(host, clock.instant(), watts);
  }

  public synchronized void setBmcDead(String host, boolean dead) {
    deadBmcs.set(host, clock.instant(), dead);
  }

  /** The project's limits, which the scenario's VMs count against. */
  public synchronized void setQuota(Quota limits) {
    quota = limits;
  }

  synchronized void clear() {
    due.clear();
    extraWatts.byHost.clear();
    deadBmcs.byHost.clear();
    quota = USUAL_QUOTA;
  }

  boolean strikes(Fate fate) {
    return due.strikes(fate);
  }

  synchronized Quota quota() {
    return quota;
  }

  synchronized double extraWatts(String host, Instant time) {
    return extraWatts.at(host, time);
  }

  synchronized boolean isBmcDead(String host, Instant time) {
    return deadBmcs.at(host, time);
  }

  /** Each host's value through time, so that a fault leaves past readings as they were. */
  private static final class Timelines<T> {
    private final Map<String, NavigableMap<Instant, T>> byHost = new HashMap<>();
    private final T atFirst;

    Timelines(T atFirst) {
      this.atFirst = atFirst;
    }

    void set(String host, Instant from, T value) {
      byHost.computeIfAbsent(host, any -> new TreeMap<>()).put(from, value);
    }

    T at(String host, Instant time) {
      var change = byHost.getOrDefault(host, Collections.emptyNavigableMap()).floorEntry(time);
      return change == null ? atFirst : change.getValue();
    }
  }
}
