package dev.trimtab.algorithms.power.relief;

import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.model.VmLoad;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.LongStream;

/**
 * Weighted guesses at the coming hours. Each replays the same past moment for every VM, so VMs that
 * peaked together do so here, and a host's future is the sum of its VMs'.
 */
final class Futures {
  /** Every VM stays as it is. */
  static final int PRESENT = 0;

  /** The same, with each host at its own forecast. */
  static final int FORECAST = 1;

  private static final long DAY = Duration.ofDays(1).toSeconds();

  /** A week and a day, so that a weekly job is seen before it runs again. */
  private static final long MEMORY = 8 * DAY;

  private static final long JUMP = Duration.ofMinutes(15).toSeconds();
  private static final long AHEAD = Duration.ofMinutes(10).toSeconds();
  private static final int LEVELS = 96;
  private static final int JUMPS = 48;
  private static final int DAYS = 4;
  private static final int STEPS_AHEAD = 6;
  private static final int FIRST_LEVEL = 2;
  private static final int FIRST_CHANGE = FIRST_LEVEL + LEVELS;
  static final int COUNT = FIRST_CHANGE + JUMPS + DAYS * STEPS_AHEAD;

  /** They add up to 1: two sevenths for the present, three for levels, and one for each change. */
  private static final float[] WEIGHTS = new float[COUNT];

  static {
    Arrays.fill(WEIGHTS, 0, FIRST_LEVEL, 1f / 7);
    Arrays.fill(WEIGHTS, FIRST_LEVEL, FIRST_CHANGE, 3f / 7 / LEVELS);
    Arrays.fill(WEIGHTS, FIRST_CHANGE, FIRST_CHANGE + JUMPS, 1f / 7 / JUMPS);
    Arrays.fill(WEIGHTS, FIRST_CHANGE + JUMPS, COUNT, 1f / 7 / (DAYS * STEPS_AHEAD));
  }

  private final Moments moments;

  /** For each future, the moment that it replays, and the one that its change is counted from. */
  private final int[] replayed = new int[COUNT];

  private final int[] origin = new int[COUNT];

  Futures(Collection<VmLoad> loads) {
    long newest = Long.MIN_VALUE;
    long oldest = Long.MAX_VALUE;
    for (VmLoad load : loads) {
      if (load.measured()) {
        newest = Math.max(newest, load.cores().lastTime());
        oldest = Math.min(oldest, load.cores().time(0));
      }
    }
    long known = newest < oldest ? 0 : Math.min(MEMORY, newest - oldest);
    long[] ages = new long[COUNT];
    long[] originAges = new long[COUNT];
    int future = FIRST_LEVEL;
    for (int i = 0; i < LEVELS; i++, future++) {
      // Closer together towards the present: half of them lie in the newest 35% of the time.
      double share = (i + 0.5) / LEVELS;
      ages[future] = (long) (known * share * Math.sqrt(share));
    }
    for (int i = 0; i < JUMPS; i++, future++) {
      ages[future] = (long) (Math.min(known, 2 * DAY) * (i + 0.5) / JUMPS);
      originAges[future] = ages[future] + JUMP;
    }
    for (int i = 0; i < DAYS * STEPS_AHEAD; i++, future++) {
      originAges[future] = (1 + i / STEPS_AHEAD) * DAY;
      ages[future] = originAges[future] - AHEAD / 2 - i % STEPS_AHEAD * AHEAD;
    }
    moments =
        new Moments(
            Math.max(0, newest), LongStream.concat(Arrays.stream(ages), Arrays.stream(originAges)));
    Arrays.setAll(replayed, i -> moments.indexOf(ages[i]));
    Arrays.setAll(origin, i -> moments.indexOf(originAges[i]));
  }

  static float weight(int future) {
    return WEIGHTS[future];
  }

  /** The cores that a VM uses in each future. Where its past is unknown, it stays as it is. */
  float[] coresOf(Vm vm, VmLoad load) {
    float now = (float) load.coresNow();
    float[] cores = new float[COUNT];
    Arrays.fill(cores, now);
    if (!load.measured() || !vm.running()) {
      return cores;
    }
    float[] past = moments.valuesOf(load.cores());
    for (int future = FIRST_LEVEL; future < FIRST_CHANGE; future++) {
      float then = past[replayed[future]];
      if (!Float.isNaN(then)) {
        // A VM that is busier than it was may well stay so: it falls only half way back.
        cores[future] = then >= now ? then : (then + now) / 2;
      }
    }
    float most = Math.max(now, (float) vm.size().vcpus());
    for (int future = FIRST_CHANGE; future < COUNT; future++) {
      float changed = now + past[replayed[future]] - past[origin[future]];
      if (!Float.isNaN(changed)) {
        cores[future] = changed < 0 ? 0 : Math.min(changed, most);
      }
    }
    return cores;
  }
}
