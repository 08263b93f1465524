package dev.trimtab.algorithms.green.published;

import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Slots;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The jobs that a plan may move, by their index: a queue for each slot of the epoch, and one for
 * those whose slack reaches past it. In each the earliest deadline is first.
 */
record Queues(List<List<Integer>> bySlot, List<Integer> pastEpoch) {

  static Queues of(List<Window> windows, List<Booking> bookings, Slots slots, int epochSlots) {
    List<List<Integer>> bySlot =
        Stream.<List<Integer>>generate(ArrayList::new).limit(epochSlots).toList();
    List<Integer> pastEpoch = new ArrayList<>();
    IntStream.range(0, bookings.size())
        .filter(i -> windows.get(i).waiting().deferrable() && windows.get(i).holds(bookings.get(i)))
        .boxed()
        .sorted(Comparator.comparingLong(i -> windows.get(i).due(bookings.get(i).processors())))
        .forEachOrdered(
            i -> {
              long start = bookings.get(i).start();
              boolean inEpoch = start < slots.start(epochSlots);
              (inEpoch ? bySlot.get(slots.indexOf(start)) : pastEpoch).add(i);
            });
    return new Queues(bySlot, pastEpoch);
  }

  List<Integer> inEpoch() {
    return bySlot.stream().flatMap(List::stream).toList();
  }

  List<Integer> all() {
    return Stream.concat(inEpoch().stream(), pastEpoch.stream()).toList();
  }
}
