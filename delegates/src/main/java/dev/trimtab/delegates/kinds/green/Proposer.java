package dev.trimtab.delegates.kinds.green;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.planning.EpochOverview;
import dev.trimtab.algorithms.green.planning.EpochPlan;
import dev.trimtab.algorithms.green.planning.GreenMethod;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Evidence;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.store.EpochTerm;
import dev.trimtab.delegates.kinds.green.Wishes.Wish;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Turns an epoch's plan into actions. What is shown is the plan with just these actions. */
record Proposer(Goal goal, GreenMethod method) implements Planner<Situation, Leave> {
  @Override
  public Proposal<Leave> plan(Situation seen, Limits limits, Budget budget) {
    Wishes wishes = new Wishes(seen, limits);
    boolean shifts = method != GreenMethod.AT_ONCE;
    List<Wish> general = shifts ? wishes.general(goal) : List.of();
    List<Wish> jobs = shifts ? wishes.jobs() : List.of();
    List<Wish> nodes = wishes.nodes();
    EpochPlan ideal = seen.plan(goal, method, permits(all(general, nodes, jobs)));
    if (ideal.whyAtOnce().isPresent()) {
      String why = Words.sentences(ideal.whyAtOnce().get(), String.join(" ", seen.problems()));
      return new Proposal<>(
          List.of(), all(List.of(new Skip("feeds", why)), ideal.late(), List.of()));
    }

    List<Wish> moved = moved(jobs, ideal);
    List<Wish> wanted = inOrderOfNeed(general, nodes, moved);
    List<Wish> kept = wanted.subList(0, Math.min(wanted.size(), limits.maxActions()));
    Permits permits = permits(kept);
    EpochPlan plan = kept.size() == wanted.size() ? ideal : seen.plan(goal, method, permits);

    List<Skip> skipped = new ArrayList<>(kept.isEmpty() ? plan.late() : List.of());
    skipped.addAll(wishes.skipped());
    skipped.addAll(leftOut(jobs, moved, "It is best started at once."));
    skipped.addAll(
        leftOut(wanted, kept, "The plan is full at " + Words.count(kept.size(), "action") + "."));
    String currency = seen.cluster().green().currency();
    List<Wish> ordered =
        all(general, moved, nodes).stream().filter(one -> permits.has(one.target())).toList();
    return new Proposal<>(
        actions(ordered, plan, new Savings(seen.feeds(), currency).byTarget(plan, permits)),
        skipped.stream().filter(firstOfEach()).toList(),
        targets ->
            new EpochOverview(
                    targets.size() == kept.size()
                        ? plan
                        : seen.plan(goal, method, permits.only(targets)),
                    currency,
                    Job::id)
                .overview());
  }

  /** The largest first. */
  private static List<Wish> moved(List<Wish> jobs, EpochPlan plan) {
    Map<String, Wish> byTarget = jobs.stream().collect(toMap(Wish::target, wish -> wish));
    List<Wish> moved = new ArrayList<>();
    plan.timetable().bookings().stream()
        .sorted(Comparator.comparingLong(one -> -one.seconds() * one.processors()))
        .forEach(
            booking -> {
              Wish wish = byTarget.get(booking.job().id());
              if (wish != null
                  && wish.permit() instanceof Permit.Defer atOnce
                  && (booking.start() > atOnce.start() || isResized(booking))) {
                moved.add(wish);
              }
            });
    return moved;
  }

  /** Jobs and nodes take turns, so that neither fills a plan alone. */
  private static List<Wish> inOrderOfNeed(List<Wish> general, List<Wish> nodes, List<Wish> jobs) {
    List<Wish> wanted = new ArrayList<>(general);
    for (int i = 0; i < Math.max(nodes.size(), jobs.size()); i++) {
      for (List<Wish> some : List.of(jobs, nodes)) {
        if (i < some.size()) {
          wanted.add(some.get(i));
        }
      }
    }
    return wanted;
  }

  private List<Action<Leave>> actions(
      List<Wish> wishes, EpochPlan plan, Map<String, List<Saving>> savings) {
    long now = plan.epoch().now();
    EpochTerm term =
        new EpochTerm(
            UUID.randomUUID().toString(),
            goal,
            method,
            now,
            now + plan.epoch().site().epoch().toSeconds(),
            plan.outlook().slots().end());
    Map<String, Booking> bookings =
        plan.timetable().bookings().stream().collect(toMap(one -> one.job().id(), one -> one));
    Risks risks = new Risks(plan);
    List<Action<Leave>> actions = new ArrayList<>();
    for (Wish wanted : wishes) {
      Wish wish =
          Optional.ofNullable(bookings.get(wanted.target()))
              .map(booking -> booked(wanted, booking, plan))
              .orElse(wanted);
      List<String> first =
          wish.permit() instanceof Permit.ChargeFromGrid ? List.of(Targets.BATTERY) : List.of();
      // As growth, it needs no cool-down, and a revert holds it back for hours and not for weeks.
      actions.add(
          new Action<>(
              Leave.granting(wish.target(), term, wish.permit()),
              wish.why(),
              savings.getOrDefault(wish.target(), List.of()),
              true,
              new Sequencing(1, first, Optional.empty()),
              new Evidence(risks.of(wish.target(), wish.permit()), Optional.empty())));
    }
    return actions;
  }

  private Wish booked(Wish wish, Booking booking, EpochPlan plan) {
    long latest = ((Permit.Defer) wish.permit()).latest();
    Job job = booking.job();
    String why =
        Words.sentences(
            "It asks for %s, and is expected to run for %s."
                .formatted(
                    Words.count(job.processors(), "processor"),
                    Words.count((booking.seconds() + 59) / 60, "minute")),
            supplyAt(booking.start(), plan),
            job.scaling()
                .map(
                    range ->
                        "A replan may give it %d to %d processors."
                            .formatted(range.least(), range.most()))
                .orElse(""));
    Optional<Integer> processors =
        Optional.of(booking.processors()).filter(any -> isResized(booking));
    return new Wish(
        wish.target(),
        new Permit.Defer(Math.min(booking.start(), latest), latest, processors),
        why);
  }

  private String supplyAt(long start, EpochPlan plan) {
    Outlook outlook = plan.outlook();
    int slot = Math.min(outlook.slots().indexOf(start), outlook.slots().count() - 1);
    String sun =
        plan.epoch().site().solarPeakKw() > 0
            ? "The sun should give %s kW at its start, against %s now."
                .formatted(
                    Words.tenths(outlook.solarKw()[slot]), Words.tenths(outlook.solarKw()[0]))
            : "";
    String weight =
        switch (goal) {
          case GRID -> "";
          case COST -> "A kWh then costs %.3f, against %.3f now.";
          case CARBON -> "A kWh then emits %.0f g, against %.0f now.";
        };
    return Words.sentences(
        sun,
        String.format(Locale.ROOT, weight, outlook.weight(goal, slot), outlook.weight(goal, 0)));
  }

  private static boolean isResized(Booking booking) {
    return booking.processors() != booking.job().processors();
  }

  private static List<Skip> leftOut(List<Wish> all, List<Wish> kept, String reason) {
    Set<String> targets = kept.stream().map(Wish::target).collect(toSet());
    return all.stream()
        .filter(wish -> !targets.contains(wish.target()))
        .map(wish -> new Skip(wish.target(), reason))
        .toList();
  }

  private static Predicate<Skip> firstOfEach() {
    Set<String> told = new HashSet<>();
    return skip -> told.add(skip.target());
  }

  private static Permits permits(List<Wish> wishes) {
    return new Permits(wishes.stream().collect(toMap(Wish::target, Wish::permit)));
  }

  private static <T> List<T> all(List<T> first, List<T> second, List<T> third) {
    return Stream.of(first, second, third).flatMap(List::stream).toList();
  }
}
