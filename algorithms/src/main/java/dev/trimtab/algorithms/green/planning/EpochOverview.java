package dev.trimtab.algorithms.green.planning;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.EnergySplit;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.plan.Chart;
import dev.trimtab.algorithms.plan.Figure;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Shortfall;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.plan.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An epoch's plan, as its approver sees it.
 *
 * @param targetOf a job's name in the plan's actions
 */
public record EpochOverview(EpochPlan plan, String currency, Function<Job, String> targetOf) {
  private static final int MOST_BARS = 500;

  public Overview overview() {
    List<Shortfall> late = List.of(new Shortfall("Deadlines that cannot be met", late()));
    return Overview.of(spent(plan.epoch().goal()), timeline(), late);
  }

  public Timeline timeline() {
    return new Timeline(lanes(), bars(), plan.timetable().bookings().size(), totals());
  }

  private List<Skip> late() {
    Map<String, String> targets =
        plan.timetable().bookings().stream().map(Booking::job).collect(toMap(Job::id, targetOf));
    return plan.late().stream()
        .map(one -> new Skip(targets.getOrDefault(one.target(), one.target()), one.reason()))
        .toList();
  }

  private List<Timeline.Lane> lanes() {
    var outlook = plan.outlook();
    List<Timeline.Lane> lanes = new ArrayList<>();
    List<Chart.Points> power = new ArrayList<>();
    power.add(steps("Load", 0, slot -> plan.balance().loadKw()[slot]));
    power.add(steps("Load if run at once", 2, slot -> plan.atOnceBalance().loadKw()[slot]));
    if (plan.epoch().site().solarPeakKw() > 0) {
      power.add(steps("Sun", 1, slot -> outlook.solarKw()[slot]));
    }
    lanes.add(new Timeline.Lane("Power", "kW", power, epochEnd()));
    if (hasPrices()) {
      lanes.add(lane("Price of a kWh", currency, steps("Price", 3, slot -> outlook.price()[slot])));
    }
    if (plan.epoch().goal() == Goal.CARBON && hasCarbon()) {
      lanes.add(lane("Carbon in a kWh", "g", steps("Carbon", 3, slot -> outlook.carbon()[slot])));
    }
    if (plan.epoch().site().battery().exists()) {
      lanes.add(lane("Battery", "kWh", levels()));
    }
    return lanes;
  }

  private List<Chart.Mark> epochEnd() {
    long end = plan.epoch().now() + plan.epoch().site().epoch().toSeconds();
    return List.of(new Chart.Mark("The epoch ends", end));
  }

  private static Timeline.Lane lane(String title, String unit, Chart.Points line) {
    return new Timeline.Lane(title, unit, List.of(line), List.of());
  }

  /** The last value is repeated, so that the last slot has a width. */
  private Chart.Points steps(String label, int pen, IntToDoubleFunction ofSlot) {
    int last = slots().count() - 1;
    List<@Nullable Number> values =
        edges()
            .<@Nullable Number>mapToObj(edge -> (float) ofSlot.applyAsDouble(Math.min(edge, last)))
            .toList();
    return Chart.steps(label, pen, times(), values);
  }

  private Chart.Points levels() {
    double[] atEnds = plan.balance().levelKwh();
    List<Float> levels =
        edges()
            .mapToObj(edge -> (float) (edge == 0 ? plan.epoch().batteryKwh() : atEnds[edge - 1]))
            .toList();
    return Chart.line("Stored", 4, times(), levels);
  }

  private List<Timeline.Bar> bars() {
    Map<String, Long> atOnce =
        plan.atOnce().bookings().stream().collect(toMap(one -> one.job().id(), Booking::start));
    return plan.timetable().bookings().stream()
        .sorted(Comparator.comparingLong(one -> -one.seconds() * one.processors()))
        .limit(MOST_BARS)
        .sorted(Comparator.comparingLong(Booking::start))
        .map(
            one ->
                new Timeline.Bar(
                    targetOf.apply(one.job()),
                    one.start(),
                    one.end(),
                    atOnce.getOrDefault(one.job().id(), one.start()),
                    one.processors()))
        .toList();
  }

  private List<Figure> totals() {
    List<Figure> totals = new ArrayList<>();
    totals.add(spent(Goal.GRID));
    totals.add(
        figure("Solar", EnergySplit::solarKwh, "kWh", "Sun that the servers use as it falls."));
    totals.add(figure("Battery", EnergySplit::batteryKwh, "kWh", "What the battery gives."));
    totals.add(
        figure(
            "Wasted", EnergySplit::wastedKwh, "kWh", "Sun that is lost, and the battery's loss."));
    if (hasPrices()) {
      totals.add(spent(Goal.COST));
    }
    if (hasCarbon()) {
      totals.add(spent(Goal.CARBON));
    }
    return totals;
  }

  private Figure spent(Goal goal) {
    return switch (goal) {
      case GRID ->
          figure("Grid", EnergySplit::gridKwh, "kWh", "What is bought, for the battery too.");
      case COST ->
          figure("Cost", EnergySplit::cost, currency, "What is paid for the grid's energy.");
      case CARBON ->
          figure(
              "Carbon", split -> split.carbonGrams() / 1000, "kg", "What the grid's energy emits.");
    };
  }

  private Figure figure(
      String what, ToDoubleFunction<EnergySplit> part, String unit, String meaning) {
    return new Figure(
        what,
        part.applyAsDouble(plan.atOnceBalance().split()),
        part.applyAsDouble(plan.balance().split()),
        unit,
        meaning);
  }

  private boolean hasPrices() {
    return !plan.epoch().feeds().price().isEmpty();
  }

  private boolean hasCarbon() {
    return !plan.epoch().feeds().carbon().isEmpty();
  }

  private List<Long> times() {
    return edges().mapToObj(slots()::start).toList();
  }

  private IntStream edges() {
    return IntStream.rangeClosed(0, slots().count());
  }

  private Slots slots() {
    return plan.outlook().slots();
  }
}
