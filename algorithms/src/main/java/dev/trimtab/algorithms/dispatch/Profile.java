package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.jobs.Scheduler;
import java.util.Arrays;

/** What is free on one node from now on, in steps. The last step lasts for ever. */
final class Profile {
  private static final int FIRST_ROOM = 16;

  private long[] times = new long[FIRST_ROOM];
  private int[] processors = new int[FIRST_ROOM];
  private long[] mebibytes = new long[FIRST_ROOM];
  private int steps;

  /** Forgets all steps, but keeps their arrays: a replay draws a profile for nearly every job. */
  void reset(long now, int freeProcessors, long freeMebibytes) {
    times[0] = now;
    processors[0] = freeProcessors;
    mebibytes[0] = freeMebibytes;
    steps = 1;
  }

  /** A running job ends, at the soonest in a second. To be told in the order of time. */
  void free(long time, Need need) {
    long from = Math.max(time, times[0] + 1);
    if (from > times[steps - 1]) {
      split(steps, from);
    }
    processors[steps - 1] += need.processors();
    mebibytes[steps - 1] += need.mebibytes();
  }

  /** Whether a job that starts now has room for so long. */
  boolean fits(Need need, long seconds) {
    long end = times[0] + seconds;
    for (int step = 0; step < steps && times[step] < end; step++) {
      if (!need.fitsIn(processors[step], mebibytes[step])) {
        return false;
      }
    }
    return true;
  }

  /** The first time with room for so long, or {@link Scheduler#NEVER}. */
  long earliest(Need need, long from, long seconds) {
    long start = from;
    for (int step = 0; step < steps && times[step] < start + seconds; step++) {
      if (!need.fitsIn(processors[step], mebibytes[step])) {
        if (step + 1 == steps) {
          return Scheduler.NEVER;
        }
        start = Math.max(start, times[step + 1]);
      }
    }
    return start;
  }

  /** For how many seconds from now there is room: 0 if none, {@link Long#MAX_VALUE} if always. */
  long lasts(Need need) {
    for (int step = 0; step < steps; step++) {
      if (!need.fitsIn(processors[step], mebibytes[step])) {
        return times[step] - times[0];
      }
    }
    return Long.MAX_VALUE;
  }

  void take(Need need, long start, long seconds) {
    change(start, start + seconds, -need.processors(), -need.mebibytes());
  }

  void giveBack(Need need, long start, long seconds) {
    change(start, start + seconds, need.processors(), need.mebibytes());
  }

  private void change(long start, long end, int moreProcessors, long moreMebibytes) {
    int first = stepAt(start);
    int last = stepAt(end);
    for (int step = first; step < last; step++) {
      processors[step] += moreProcessors;
      mebibytes[step] += moreMebibytes;
    }
  }

  private int stepAt(long time) {
    int found = Arrays.binarySearch(times, 0, steps, time);
    if (found >= 0) {
      return found;
    }
    split(-found - 1, time);
    return -found - 1;
  }

  /** The new step starts as a copy of the one before it. */
  private void split(int step, long time) {
    if (steps == times.length) {
      times = Arrays.copyOf(times, 2 * steps);
      processors = Arrays.copyOf(processors, 2 * steps);
      mebibytes = Arrays.copyOf(mebibytes, 2 * steps);
    }
    if (step < steps) {
      System.arraycopy(times, step, times, step + 1, steps - step);
      System.arraycopy(processors, step, processors, step + 1, steps - step);
      System.arraycopy(mebibytes, step, mebibytes, step + 1, steps - step);
    }
    times[step] = time;
    processors[step] = processors[step - 1];
    mebibytes[step] = mebibytes[step - 1];
    steps++;
  }
}
