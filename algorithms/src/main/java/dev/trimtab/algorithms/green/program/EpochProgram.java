package dev.trimtab.algorithms.green.program;

import dev.trimtab.algorithms.green.booking.Repair;
import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.forecast.Arrivals;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Timetable;
import dev.trimtab.algorithms.green.program.LinearProgram.Solution;
import dev.trimtab.algorithms.jobs.Started;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One epoch as a linear program, and its solution as a timetable. */
final class EpochProgram {
  /** Prices closer than this, of the usual one, count as equal. */
  private static final double TIE = 1e-3;

  private final Epoch epoch;
  private final Outlook outlook;
  private final List<Window> windows;
  private final Periods periods;
  private final Frame frame;
  private final List<Choice> choices;
  private final List<Lot> lots;
  private final List<Newcomers> newcomers;
  private final List<Supply> supplies;

  /** {@code basic} is CGDP's basic plan, whose starts are the latest that are safe. */
  EpochProgram(Epoch epoch, Outlook outlook, List<Booking> basic) {
    this.epoch = epoch;
    this.outlook = outlook;
    windows = Window.of(epoch);
    periods = new Periods(outlook.slots());
    frame = new Frame(new LinearProgram(), periods, Tariff.of(outlook, epoch.goal(), periods));
    List<Arrivals.Stream> streams = epoch.leave().deferArrivals() ? Arrivals.of(epoch) : List.of();
    Demand demand = new Demand(frame, epoch.site().servers(), fixed(streams.isEmpty()));
    choices = Choice.of(windows, basic);
    lots = Lot.of(choices, frame, demand);
    long mayWait = epoch.site().startWithin().toSeconds();
    newcomers = streams.stream().map(one -> new Newcomers(one, mayWait, frame, demand)).toList();
    supplies =
        Outcome.of(outlook, epoch.site().servers(), periods).stream()
            .map(outcome -> new Supply(epoch, outcome, frame, demand))
            .toList();
  }

  /** Empty if the solver finds no best plan in so many steps. */
  Optional<Timetable> solve(int steps) {
    return frame
        .program()
        .solve(steps)
        .map(found -> new Timetable(bookings(found), orders(found), comingJobs(found)));
  }

  /** The processors that are busy whatever is decided. */
  private double[] fixed(boolean withComingJobs) {
    Work running = new Work();
    for (Started one : epoch.running()) {
      long limit = one.start() + one.job().secondsOn(one.processors(), one.job().askedSeconds());
      long end = epoch.runTimes().end(one, epoch.now());
      running.addUncertain(one.processors(), end - epoch.now(), limit - epoch.now());
    }
    double[] busy = running.from(epoch.now(), periods);
    double[] coming = periods.means(slot -> withComingJobs ? outlook.smallJobs()[slot] : 0);
    Arrays.setAll(coming, period -> coming[period] + busy[period]);
    return coming;
  }

  private List<Booking> bookings(Solution solution) {
    Booking[] wishes = new Booking[windows.size()];
    lots.forEach(lot -> lot.book(solution, wishes));
    return Repair.fit(epoch, windows, Seating.of(epoch, choices, wishes));
  }

  private double[] comingJobs(Solution solution) {
    if (newcomers.isEmpty()) {
      return outlook.smallJobs();
    }
    double[] busy = new double[periods.count()];
    newcomers.forEach(one -> one.addBusy(solution, busy));
    double[] coming = periods.ofSlots().mapToDouble(period -> busy[period]).toArray();
    Arrays.setAll(
        coming, slot -> coming[slot] + (1 - Newcomers.COUNTED_ON) * outlook.smallJobs()[slot]);
    return coming;
  }

  private List<BatteryOrder> orders(Solution solution) {
    // Where every kWh counts alike, nothing beats storing the surplus and giving it when needed.
    if (!epoch.site().battery().exists()
        || !epoch.leave().steerBattery()
        || epoch.goal() == Goal.GRID) {
      return BatteryOrder.following(outlook.slots());
    }
    List<BatteryOrder> byPeriod =
        IntStream.range(0, periods.count()).mapToObj(period -> order(solution, period)).toList();
    return periods.ofSlots().mapToObj(byPeriod::get).toList();
  }

  /**
   * The battery gives freely while the grid costs more than a stored kWh is worth, and buys while
   * it costs less, loss included. So the order stays right if the meter reads otherwise. The middle
   * outcome gives the worth and the level.
   */
  private BatteryOrder order(Solution solution, int period) {
    double worth = supplies.get(0).worth(solution, period);
    double level = supplies.get(0).levelKwh(solution, period);
    double price = frame.tariff().byPeriod()[period];
    boolean buys =
        epoch.leave().chargeFromGrid() && worth * epoch.site().battery().efficiency() > price - TIE;
    return new BatteryOrder(buys ? level : 0, worth < price - TIE ? 0 : level);
  }
}
