package dev.trimtab.algorithms.green.program;

import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.model.Booking;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What can be decided for one waiting job.
 *
 * @param index its place among the waiting jobs
 * @param widths the numbers of processors worth trying, the fewest first
 * @param margin how much earlier than its window says it must start, to leave room for others
 */
record Choice(int index, Window window, List<Integer> widths, long margin) {
  private static final int MOST_WIDTHS = 4;

  /** The basic plan has each job on the processors that need least energy, as late as is safe. */
  static List<Choice> of(List<Window> windows, List<Booking> basic) {
    return IntStream.range(0, windows.size())
        .mapToObj(
            i -> {
              Window window = windows.get(i);
              int thrifty = basic.get(i).processors();
              long margin = Math.max(0, window.latest(thrifty) - basic.get(i).start());
              return new Choice(i, window, widths(thrifty, window.most()), margin);
            })
        .toList();
  }

  int widest() {
    return widths.size() - 1;
  }

  /** The last start on one of its widths. */
  long latest(int width) {
    return latestOn(widths.get(width));
  }

  long latestOn(int processors) {
    return Math.max(window.earliest(), window.latest(processors) - margin);
  }

  /** As near to that start as its window allows. */
  Booking near(long start, int width) {
    long allowed = Math.max(window.earliest(), Math.min(start, latest(width)));
    return window.at(allowed, widths.get(width));
  }

  void addTo(Work work, int width, double share) {
    int processors = widths.get(width);
    work.addUncertain(
        share * processors, window.at(0, processors).seconds(), window.limit(processors));
  }

  /** From 2 to 16 they are 2, 4, 8 and 16. */
  private static List<Integer> widths(int fewest, int most) {
    double ratio = (double) most / fewest;
    return IntStream.range(0, MOST_WIDTHS)
        .mapToObj(i -> (int) Math.round(fewest * Math.pow(ratio, i / (MOST_WIDTHS - 1.0))))
        .distinct()
        .toList();
  }
}
