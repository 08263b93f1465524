package dev.trimtab.algorithms.green.program;

import dev.trimtab.algorithms.green.booking.Capacity;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Gives the starts that the program wishes for their room, second by second. */
final class Seating {
  /** Few jobs are left out after so many, and the repair sees to those. */
  private static final int MOST_ROUNDS = 4;

  private Seating() {}

  /**
   * The near starts are the ones that will be carried out, so they are first to get room. A job
   * that is crowded out goes first in the next round; after the last, it keeps its wish.
   */
  static List<Booking> of(Epoch epoch, List<Choice> jobs, Booking[] wishes) {
    Comparator<Choice> nearFirst =
        Comparator.<Choice>comparingLong(job -> wishes[job.index()].start())
            .thenComparingLong(job -> job.window().due(wishes[job.index()].processors()));
    List<Choice> order = jobs.stream().sorted(nearFirst).toList();
    Booking[] seats = wishes.clone();
    for (int round = 0; round < MOST_ROUNDS; round++) {
      Capacity capacity = Capacity.of(epoch);
      List<Choice> crowdedOut = new ArrayList<>();
      List<Choice> seated = new ArrayList<>();
      for (Choice job : order) {
        Optional<Booking> room = room(capacity, job, wishes[job.index()]);
        room.ifPresent(capacity::take);
        seats[job.index()] = room.orElse(wishes[job.index()]);
        (room.isPresent() ? seated : crowdedOut).add(job);
      }
      if (crowdedOut.isEmpty()) {
        break;
      }
      crowdedOut.addAll(seated);
      order = crowdedOut;
    }
    return List.of(seats);
  }

  /** After the wish if that is in time, or else before it. */
  private static Optional<Booking> room(Capacity capacity, Choice job, Booking wish) {
    long last = job.latestOn(wish.processors());
    return Optional.of(capacity.earliest(wish))
        .filter(found -> found.start() <= last)
        .or(() -> capacity.earliest(wish, last))
        .or(() -> capacity.latest(wish, job.window().earliest()));
  }
}
