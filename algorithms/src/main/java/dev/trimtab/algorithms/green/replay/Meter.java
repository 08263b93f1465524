package dev.trimtab.algorithms.green.replay;

import dev.trimtab.algorithms.green.forecast.Outlooks;
import dev.trimtab.algorithms.green.model.Balance;
import dev.trimtab.algorithms.green.model.Balances;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Feeds;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Site;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.jobs.Ran;
import dev.trimtab.algorithms.jobs.Started;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** The site's real side: each slot's sun and load, and the battery as it follows its orders. */
final class Meter {
  private final Site site;
  private final Feeds recorded;
  private final Slots clock;
  private final List<BatteryOrder> orders = new ArrayList<>();
  private final List<Outlook> brought = new ArrayList<>();
  private final List<Double> levelsAtStart = new ArrayList<>(List.of(0.0));
  private final List<Ran> lately = new ArrayList<>();

  Meter(Site site, Feeds recorded, long from) {
    this.site = site;
    this.recorded = recorded;
    this.clock = new Slots(from, site.slot().toSeconds(), 1);
  }

  /** When the first slot that has no order yet begins. */
  long nextSlot() {
    return clock.start(orders.size());
  }

  void ended(Started started, long now) {
    lately.add(new Ran(started.job(), started.start(), now, started.processors()));
  }

  /** Opens the next slot. A gap in a feed is filled from its past alone. */
  void order(BatteryOrder order) {
    Slots slot = new Slots(nextSlot(), clock.seconds(), 1);
    long end = slot.end();
    Feeds untilThen =
        new Feeds(
            recorded.solar().before(end),
            recorded.price().before(end),
            recorded.carbon().before(end));
    brought.add(Outlooks.recorded(site, untilThen, slot));
    orders.add(order);
  }

  /**
   * The battery's level as the next slot begins. The last few slots are counted again, as servers
   * were woken in them for jobs that started later.
   */
  double levelKwh(Collection<Started> running) {
    int next = orders.size();
    if (next == 0) {
      return 0;
    }
    int first = (int) Math.max(0, next - 2 - site.servers().wakeSeconds() / clock.seconds());
    lately.removeIf(run -> run.end() <= clock.start(first));
    List<Ran> runs = new ArrayList<>(lately);
    running.forEach(one -> runs.add(new Ran(one.job(), one.start(), nextSlot(), one.processors())));
    Balance balance =
        Balances.of(
            site,
            levelsAtStart.get(first),
            outlook(first, next),
            runs,
            orders.subList(first, next));
    levelsAtStart.subList(first + 1, levelsAtStart.size()).clear();
    for (double level : balance.levelKwh()) {
      levelsAtStart.add(level);
    }
    return balance.finalKwh();
  }

  Replayed close(List<Ran> runs, List<Ran> late, int staleSlots) {
    Outlook whole = outlook(0, orders.size());
    return new Replayed(runs, whole, Balances.of(site, 0, whole, runs, orders), late, staleSlots);
  }

  private Outlook outlook(int first, int end) {
    List<Outlook> each = brought.subList(first, end);
    return new Outlook(
        new Slots(clock.start(first), clock.seconds(), each.size()),
        joined(each, Outlook::solarKw),
        joined(each, Outlook::price),
        joined(each, Outlook::carbon),
        new double[each.size()]);
  }

  private static double[] joined(List<Outlook> each, Function<Outlook, double[]> column) {
    return each.stream().mapToDouble(slot -> column.apply(slot)[0]).toArray();
  }
}
