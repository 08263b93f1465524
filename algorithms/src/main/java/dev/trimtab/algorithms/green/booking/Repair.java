package dev.trimtab.algorithms.green.booking;

import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns the starts that a method wishes for into bookings that the cluster has room for. No more
 * jobs are late than if all ran at once, and one that is late runs as early as it can.
 */
public final class Repair {
  private final Supplier<Capacity> unbooked;
  private final long slotSeconds;
  private final List<Window> windows;
  private final Booking[] wishes;

  /** The earliest deadline first, as the last start that meets it. */
  private final Comparator<Integer> dueFirst;

  private Repair(
      Epoch epoch, Supplier<Capacity> unbooked, List<Window> windows, List<Booking> wishes) {
    this.unbooked = unbooked;
    this.slotSeconds = epoch.site().slot().toSeconds();
    this.windows = windows;
    this.wishes = new Booking[windows.size()];
    Arrays.setAll(this.wishes, i -> inside(windows.get(i), wishes.get(i)));
    long[] latest = IntStream.range(0, windows.size()).mapToLong(this::latest).toArray();
    this.dueFirst =
        Comparator.<Integer>comparingLong(i -> latest[i])
            .thenComparing(i -> windows.get(i).job(), AtOnce.QUEUE_ORDER);
  }

  /** Wishes and bookings are in the order of the epoch's waiting jobs. */
  public static List<Booking> fit(Epoch epoch, List<Booking> wishes) {
    return fit(epoch, Window.of(epoch), wishes);
  }

  public static List<Booking> fit(Epoch epoch, List<Window> windows, List<Booking> wishes) {
    return new Repair(epoch, () -> Capacity.of(epoch), windows, wishes).bookings();
  }

  /**
   * The same, with starts that also have room if every job takes all of its time limit. A job that
   * would be late then is not deferred at all.
   */
  public static List<Booking> fitSafely(Epoch epoch, List<Window> windows, List<Booking> wishes) {
    List<Window> worst = windows.stream().map(Window::atWorst).toList();
    List<Booking> safe = new Repair(epoch, () -> Capacity.atWorst(epoch), worst, wishes).bookings();
    Booking[] safeWishes = new Booking[safe.size()];
    for (int i = 0; i < safeWishes.length; i++) {
      Booking wish = wishes.get(i);
      Booking found = safe.get(i);
      safeWishes[i] = windows.get(i).holds(found) ? found : wish.at(windows.get(i).earliest());
    }
    return fit(epoch, windows, List.of(safeWishes));
  }

  private static Booking inside(Window window, Booking wish) {
    int processors = Math.max(window.least(), Math.min(window.most(), wish.processors()));
    long start = Math.max(window.earliest(), Math.min(window.latest(processors), wish.start()));
    return window.at(start, processors);
  }

  private List<Booking> bookings() {
    Optional<List<Booking>> direct = asWished();
    if (direct.isPresent() && lateOf(direct.get()) == 0) {
      return direct.get();
    }
    List<Booking> soonest =
        Stream.of(soonest(), AtOnce.bookings(unbooked.get(), windows))
            .min(Comparator.comparingLong(this::lateOf))
            .orElseThrow();
    return direct.filter(found -> lateOf(found) <= lateOf(soonest)).orElseGet(() -> slide(soonest));
  }

  /** From the last slot back, each job nearest its wish. Empty if one finds no room in time. */
  private Optional<List<Booking>> asWished() {
    Capacity capacity = unbooked.get();
    Booking[] booked = new Booking[wishes.length];
    Comparator<Integer> lastSlotFirst =
        Comparator.comparingLong(
            i -> hasSlack(i) ? -Math.floorDiv(wishes[i].start(), slotSeconds) : Long.MIN_VALUE);
    for (int i : sorted(lastSlotFirst.thenComparing(dueFirst))) {
      Optional<Booking> found =
          hasSlack(i) ? nearest(capacity, i) : Optional.of(soonest(capacity, i));
      if (found.isEmpty()) {
        return Optional.empty();
      }
      booked[i] = found.get();
      capacity.take(booked[i]);
    }
    return Optional.of(List.of(booked));
  }

  private List<Booking> soonest() {
    Capacity capacity = unbooked.get();
    Booking[] booked = new Booking[wishes.length];
    for (int i : sorted(Comparator.comparing(this::hasSlack).thenComparing(dueFirst))) {
      booked[i] = soonest(capacity, i);
      capacity.take(booked[i]);
    }
    return List.of(booked);
  }

  /** On the wished processors if that is in time; else on those that are, or that end it first. */
  private Booking soonest(Capacity capacity, int i) {
    Window window = windows.get(i);
    int wished = wishes[i].processors();
    Booking best = capacity.earliest(window.at(window.earliest(), wished));
    for (int processors : window.isLate(best) ? widths(window) : new int[0]) {
      if (processors != wished && window.isLate(best)) {
        Booking other = capacity.earliest(window.at(window.earliest(), processors));
        best = !window.isLate(other) || other.end() < best.end() ? other : best;
      }
    }
    return best;
  }

  /** More processors end a job sooner, and fewer may fit beside the jobs that run. */
  private static int[] widths(Window window) {
    IntStream halved = IntStream.iterate(window.most(), n -> n >= window.least(), n -> n / 2);
    return IntStream.concat(IntStream.of(window.asked()), halved).distinct().toArray();
  }

  /** Moves one job at a time towards its wish, so none that was in time becomes late. */
  private List<Booking> slide(List<Booking> soonest) {
    Capacity capacity = unbooked.get();
    soonest.forEach(capacity::take);
    Booking[] booked = soonest.toArray(Booking[]::new);
    List<Integer> firstToLast = sorted(Comparator.comparingLong(i -> booked[i].start()));
    for (int turn = booked.length - 1; turn >= 0; turn--) {
      int i = firstToLast.get(turn);
      if (hasSlack(i) && windows.get(i).holds(booked[i])) {
        capacity.release(booked[i]);
        booked[i] = nearest(capacity, i).orElse(booked[i]);
        capacity.take(booked[i]);
      }
    }
    // Those that could not be moved may now have the room that the others left.
    for (int i : firstToLast) {
      Window window = windows.get(i);
      if (!window.holds(booked[i])) {
        capacity.release(booked[i]);
        booked[i] =
            capacity.earliest(booked[i].at(window.earliest()), booked[i].start()).orElse(booked[i]);
        capacity.take(booked[i]);
      }
    }
    return List.of(booked);
  }

  /** Later in the wished slot if there is room, or else as near as can be on either side. */
  private Optional<Booking> nearest(Capacity capacity, int i) {
    Booking wish = wishes[i];
    long earliest = windows.get(i).earliest();
    Optional<Booking> after = capacity.earliest(wish, latest(i));
    long slot = Math.floorDiv(wish.start(), slotSeconds);
    if (after.isPresent() && Math.floorDiv(after.get().start(), slotSeconds) == slot) {
      return after;
    }
    return Stream.of(capacity.latest(wish, earliest), after)
        .flatMap(Optional::stream)
        .min(Comparator.comparingLong(one -> Math.abs(one.start() - wish.start())))
        .or(() -> capacity.earliest(wish.at(earliest), wish.start()));
  }

  private long latest(int i) {
    return windows.get(i).latest(wishes[i].processors());
  }

  private boolean hasSlack(int i) {
    return latest(i) > windows.get(i).earliest();
  }

  private long lateOf(List<Booking> bookings) {
    return IntStream.range(0, wishes.length)
        .filter(i -> windows.get(i).isLate(bookings.get(i)))
        .count();
  }

  private List<Integer> sorted(Comparator<Integer> order) {
    return IntStream.range(0, wishes.length).boxed().sorted(order).toList();
  }
}
