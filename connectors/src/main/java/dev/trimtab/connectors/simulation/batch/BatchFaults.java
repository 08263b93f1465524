package dev.trimtab.connectors.simulation.batch;

import dev.trimtab.connectors.simulation.Afflictions;
import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What goes wrong with jobs, feeds and the battery. None of it outlives the process. */
public final class BatchFaults {
  /** What becomes of a job that Trimtab submits. */
  public enum Fate {
    REFUSED,
    /** The call that launches it never arrives. */
    LAUNCH_LOST,
    /** With exit code 1. */
    FAILS,
    RUNS_TWICE_AS_LONG,
    /** Until its time limit ends it. */
    HANGS
  }

  /** One of a site's series. */
  public enum Feed {
    SOLAR,
    PRICE,
    CARBON
  }

  private final Afflictions<Fate> due = new Afflictions<>();
  private final Map<Feed, Instant> ends = new EnumMap<>(Feed.class);
  private final Set<Feed> broken = EnumSet.noneOf(Feed.class);
  private boolean batteryDead;
  private boolean reservationsHidden;

  BatchFaults() {}

  /** A count of zero ends a fault. */
  public void afflictNext(Fate fate, int count) {
    due.set(fate, count);
  }

  /** The feed still answers, but has nothing from that time on. */
  public synchronized void makeStale(Feed feed, Instant from) {
    ends.put(feed, from);
  }

  public synchronized void breakFeed(Feed feed) {
    broken.add(feed);
  }

  /** Its controller does not answer, and the battery goes on as it was told. */
  public synchronized void setBatteryDead(boolean dead) {
    batteryDead = dead;
  }

  /** As on YARN, a job cannot be followed until it is launched. */
  public synchronized void hideReservations() {
    reservationsHidden = true;
  }

  public synchronized void clear() {
    due.clear();
    ends.clear();
    broken.clear();
    batteryDead = false;
    reservationsHidden = false;
  }

  boolean strikes(Fate fate) {
    return due.strikes(fate);
  }

  synchronized Optional<Instant> endOf(Feed feed) {
    return Optional.ofNullable(ends.get(feed));
  }

  synchronized boolean isBroken(Feed feed) {
    return broken.contains(feed);
  }

  synchronized boolean hidesReservations() {
    return reservationsHidden;
  }

  synchronized boolean isBatteryDead() {
    return batteryDead;
  }
}
