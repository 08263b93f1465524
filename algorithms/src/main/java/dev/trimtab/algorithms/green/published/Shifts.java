package dev.trimtab.algorithms.green.published;

import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.model.Slots;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;

/** CGDP's changes to its basic plan. Each is made only if it lowers the goal's measure. */
final class Shifts {
  /** A second round finds the delays that pay once the others have moved. */
  private static final int ROUNDS = 2;

  private Shifts() {}

  /** As every job begins at its latest, the first round can only advance. */
  static void advanceAndDelay(Draft draft) {
    for (int round = 0; round < ROUNDS; round++) {
      for (int job : draft.queues().all()) {
        draft.move(job, draft.booking(job).processors());
      }
      draft.smallJobs().shift();
    }
  }

  /** More servers take more energy, which may pay if it is the sun's or cheap. */
  static void addAndRemove(Draft draft, Servers servers) {
    for (int job : draft.queues().inEpoch()) {
      for (IntUnaryOperator step : List.of(more(servers), fewer(servers))) {
        resize(draft, job, step, draft.demand()::costOf);
      }
    }
  }

  /**
   * Takes servers from the jobs that run on sun, first come first, where the sun that they leave to
   * the battery saves more than their longer run costs.
   */
  static void leaveSunToBattery(Draft draft, Epoch epoch, Slots slots) {
    Demand demand = draft.demand();
    Battery battery = epoch.site().battery();
    for (int job : draft.queues().inEpoch()) {
      if (demand.isSunlit(slots.indexOf(draft.booking(job).start()))) {
        resize(
            draft,
            job,
            fewer(epoch.site().servers()),
            booking -> demand.costWith(booking, battery, epoch.batteryKwh()));
      }
    }
  }

  private static void resize(
      Draft draft, int job, IntUnaryOperator step, ToDoubleFunction<Booking> cost) {
    Window window = draft.window(job);
    boolean paid = true;
    while (paid) {
      int has = draft.booking(job).processors();
      int next = Math.max(window.least(), Math.min(window.most(), step.applyAsInt(has)));
      paid = next != has && draft.move(job, next, cost);
    }
  }

  private static IntUnaryOperator more(Servers servers) {
    return processors -> {
      int has = processors / servers.processorsEach();
      return (has + stride(has)) * servers.processorsEach();
    };
  }

  private static IntUnaryOperator fewer(Servers servers) {
    return processors -> {
      int has = servers.holding(processors);
      return has > 1 ? (has - stride(has)) * servers.processorsEach() : processors;
    };
  }

  /** One server, or an eighth of those of a wide job. */
  private static int stride(int servers) {
    return Math.max(1, servers / 8);
  }
}
