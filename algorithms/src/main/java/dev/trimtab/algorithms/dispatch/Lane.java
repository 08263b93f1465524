package dev.trimtab.algorithms.dispatch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Jobs in their order of arrival, under a tree of their shortest limits. It finds the first that is
 * short enough without passing the others one by one.
 */
final class Lane {
  private static final long NONE = Long.MAX_VALUE;

  private final List<Waiting> jobs = new ArrayList<>();

  /** Entry n has the lesser of 2n and 2n + 1. The second half has the jobs' own limits. */
  private long[] shortest = {NONE, NONE};

  void add(Waiting waiting) {
    if (jobs.size() == leaves()) {
      grow();
    }
    jobs.add(waiting);
    set(jobs.size() - 1, waiting.limit());
  }

  boolean isEmpty() {
    return shortest[1] == NONE;
  }

  @Nullable Waiting firstWithin(long seconds) {
    return isEmpty() || shortest[1] > seconds ? null : jobs.get(indexWithin(seconds));
  }

  /** The job must be the first with so short a limit. */
  void remove(Waiting waiting) {
    set(indexWithin(waiting.limit()), NONE);
  }

  private int indexWithin(long seconds) {
    long most = Math.min(seconds, NONE - 1);
    int entry = 1;
    while (entry < leaves()) {
      entry = shortest[2 * entry] <= most ? 2 * entry : 2 * entry + 1;
    }
    return entry - leaves();
  }

  private void set(int index, long limit) {
    int entry = leaves() + index;
    shortest[entry] = limit;
    for (entry /= 2; entry > 0; entry /= 2) {
      join(entry);
    }
  }

  private void grow() {
    long[] old = shortest;
    shortest = new long[2 * old.length];
    Arrays.fill(shortest, NONE);
    System.arraycopy(old, old.length / 2, shortest, leaves(), old.length / 2);
    for (int entry = leaves() - 1; entry > 0; entry--) {
      join(entry);
    }
  }

  private void join(int entry) {
    shortest[entry] = Math.min(shortest[2 * entry], shortest[2 * entry + 1]);
  }

  private int leaves() {
    return shortest.length / 2;
  }
}
