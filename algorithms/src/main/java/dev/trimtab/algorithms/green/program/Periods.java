package dev.trimtab.algorithms.green.program;

import dev.trimtab.algorithms.green.model.Slots;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The program's steps of time: single slots at first, and longer ones further ahead, where little
 * is known and all will be planned again. So short slots or a far horizon make it little larger.
 */
final class Periods {
  private static final long MINUTE = 60;
  private static final long HOUR = 3600;

  private record Stage(long untilLead, long seconds) {}

  private static final Stage[] STAGES = {
    new Stage(10 * MINUTE, MINUTE),
    new Stage(HOUR, 5 * MINUTE),
    new Stage(4 * HOUR, 15 * MINUTE),
    new Stage(8 * HOUR, 30 * MINUTE),
    new Stage(26 * HOUR, HOUR),
    new Stage(48 * HOUR, 2 * HOUR),
    new Stage(96 * HOUR, 4 * HOUR),
    new Stage(Long.MAX_VALUE, 12 * HOUR)
  };

  private final Slots slots;
  private final int[] firstSlots;
  private final long[] edges;

  Periods(Slots slots) {
    this.slots = slots;
    IntStream inner =
        IntStream.iterate(0, slot -> slot < slots.count(), slot -> after(slots, slot));
    this.firstSlots = IntStream.concat(inner, IntStream.of(slots.count())).toArray();
    this.edges = Arrays.stream(firstSlots).mapToLong(slots::start).toArray();
  }

  int count() {
    return edges.length - 1;
  }

  long start(int period) {
    return edges[period];
  }

  long end(int period) {
    return edges[period + 1];
  }

  double hours(int period) {
    return (end(period) - start(period)) / (double) HOUR;
  }

  /** From now to its middle. */
  double leadHours(int period) {
    return (start(period) - start(0)) / (double) HOUR + hours(period) / 2;
  }

  /** The first or the last period, for a time outside them. */
  int indexOf(long time) {
    int found = Arrays.binarySearch(edges, time);
    return Math.max(0, Math.min(count() - 1, found >= 0 ? found : -found - 2));
  }

  double[] means(IntToDoubleFunction ofSlot) {
    double[] means = new double[count()];
    for (int period = 0; period < count(); period++) {
      for (int slot = firstSlots[period]; slot < firstSlots[period + 1]; slot++) {
        means[period] += ofSlot.applyAsDouble(slot) * slots.hours(slot) / hours(period);
      }
    }
    return means;
  }

  /** The period of each slot. */
  IntStream ofSlots() {
    return IntStream.range(0, slots.count()).map(slot -> indexOf(slots.start(slot)));
  }

  /** Periods end on the clock's round times, as prices do. */
  private static int after(Slots slots, int slot) {
    long start = slots.start(slot);
    int stage = 0;
    while (start - slots.from() >= STAGES[stage].untilLead()) {
      stage++;
    }
    long seconds = STAGES[stage].seconds();
    return Math.max(slot + 1, slots.indexOf((Math.floorDiv(start, seconds) + 1) * seconds));
  }
}
