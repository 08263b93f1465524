package dev.trimtab.algorithms.green.model;

import dev.trimtab.algorithms.jobs.Ran;
import java.util.Arrays;
import java.util.List;

/** A number of processors that changes at moments. It is 0 before the first, and after the last. */
final class Steps {
  /** Is told each stretch of one slot in which the number stays the same. */
  interface Visitor {
    void visit(int slot, long processors, double shareOfSlot);
  }

  private final long[] times;
  private final long[] values;
  private int size = 1;

  private Steps(int mostChanges) {
    times = new long[mostChanges + 1];
    values = new long[mostChanges + 1];
    times[0] = Long.MIN_VALUE;
  }

  static Steps busy(List<Ran> runs) {
    long[] edges = new long[2 * runs.size()];
    Arrays.setAll(edges, i -> i % 2 == 0 ? runs.get(i / 2).start() : runs.get(i / 2).end());
    Arrays.sort(edges);
    long[] changes = new long[edges.length];
    for (Ran run : runs) {
      changes[Arrays.binarySearch(edges, run.start())] += run.processors();
      changes[Arrays.binarySearch(edges, run.end())] -= run.processors();
    }
    Steps steps = new Steps(edges.length);
    long busy = 0;
    for (int i = 0; i < edges.length; i++) {
      busy += changes[i];
      steps.set(edges[i], busy);
    }
    return steps;
  }

  /** At each moment, the most that there are from then until so many seconds later. */
  Steps mostWithin(long seconds) {
    Steps most = new Steps(2 * size);
    // The steps in view that no later one reaches, so the first is the highest.
    int[] peaks = new int[size];
    int first = 0;
    int last = 0;
    int entering = 1;
    for (int leaving = 1; leaving < size; ) {
      long time;
      if (entering < size && times[entering] - seconds <= times[leaving]) {
        time = times[entering] - seconds;
        while (last >= first && values[peaks[last]] <= values[entering]) {
          last--;
        }
        peaks[++last] = entering++;
      } else {
        time = times[leaving];
        first += peaks[first] < leaving ? 1 : 0;
        leaving++;
      }
      most.set(time, values[peaks[first]]);
    }
    return most;
  }

  void over(Slots slots, Visitor visitor) {
    int step = 0;
    for (int slot = 0; slot < slots.count(); slot++) {
      long end = slots.end(slot);
      double length = end - slots.start(slot);
      for (long time = slots.start(slot); time < end; ) {
        while (step + 1 < size && times[step + 1] <= time) {
          step++;
        }
        long until = step + 1 < size ? Math.min(end, times[step + 1]) : end;
        visitor.visit(slot, values[step], (until - time) / length);
        time = until;
      }
    }
  }

  private void set(long time, long value) {
    if (times[size - 1] < time) {
      times[size++] = time;
    }
    values[size - 1] = value;
  }
}
