package dev.trimtab.delegates.kinds.vms.creating;

import static java.util.stream.Collectors.joining;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Evidence;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.algorithms.power.hosting.Bookings;
import dev.trimtab.algorithms.power.hosting.Choice;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.delegates.loop.Infeasible;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds a host for every VM of an order, or proposes nothing and says why. */
record CreationPlanner(Order order) implements Planner<Prospect, NewVm> {
  private static final int MOST_NAMED = 5;
  private static final String OVER = "VMs that put a host over its power limit";
  private static final Risk OVER_LIMIT = new Risk(OVER, 1, Risk.Measure.COUNT, Risk.Level.HIGH);
  private static final Risk WITHIN_LIMIT = new Risk(OVER, 0, Risk.Measure.COUNT, Risk.Level.LOW);

  @Override
  public Proposal<NewVm> plan(Prospect prospect, Limits limits, Budget budget) {
    int count = order.names().size();
    if (count > limits.maxActions()) {
      throw infeasible(
          "A plan holds %d actions at most. Ask for fewer VMs at a time."
              .formatted(limits.maxActions()));
    }
    refuseTakenNames(prospect);
    Allowance allowance = new Allowance(prospect.blueprint(), prospect.promises());
    Optional<String> shortage = allowance.shortage(count);
    if (shortage.isPresent()) {
      throw infeasible(shortage.get());
    }
    List<Action<NewVm>> actions = placed(prospect);
    return new Proposal<>(
        actions, List.of(), new CreationView(order, prospect, allowance, actions));
  }

  /** Builds also fail for a bad image, so a host that is avoided still serves as a last resort. */
  private List<Action<NewVm>> placed(Prospect prospect) {
    try {
      return placed(prospect, prospect.trusted());
    } catch (Infeasible noHost) {
      return placed(prospect, prospect.sighting().fleet());
    }
  }

  private List<Action<NewVm>> placed(Prospect prospect, Fleet fleet) {
    List<Action<NewVm>> actions = new ArrayList<>();
    Bookings bookings = Promise.booked(prospect.promises(), fleet, order.method());
    while (actions.size() < order.names().size()) {
      Choice choice = bookings.bookNew(prospect.blueprint().size(), prospect.blueprint().needs());
      if (!(choice instanceof Choice.Found found)) {
        throw noHost(prospect, choice, actions.size());
      }
      actions.add(action(prospect, actions.size(), found));
    }
    return actions;
  }

  private Action<NewVm> action(Prospect prospect, int index, Choice.Found found) {
    Recipe recipe = prospect.recipe();
    String name = order.names().get(index);
    String key = recipe.request() + "-" + (index + 1);
    NewVm vm = new NewVm(true, key, name, found.host(), found.wattsOn(), recipe);
    HostPower power = Objects.requireNonNull(prospect.sighting().fleet().power().get(vm.host()));
    // The published methods do not ask what a VM adds, so their approver has to be told.
    List<Risk> risks =
        found.wattsAfter() > power.limitWatts() ? List.of(OVER_LIMIT) : List.of(WITHIN_LIMIT);
    return new Action<>(
        new Change<>(order.target(name), vm.absent(), vm),
        found.why(),
        vm.savings(),
        true,
        Sequencing.IN_PLACE,
        new Evidence(risks, Optional.empty()));
  }

  private void refuseTakenNames(Prospect prospect) {
    List<String> taken = order.names().stream().filter(prospect.taken()::contains).toList();
    if (!taken.isEmpty()) {
      throw infeasible(
          "The project %s already has %s%s. Choose another name."
              .formatted(
                  order.project(),
                  taken.stream().limit(MOST_NAMED).collect(joining(", ")),
                  taken.size() > MOST_NAMED
                      ? " and " + (taken.size() - MOST_NAMED) + " more"
                      : ""));
    }
    for (Promise other : prospect.promises()) {
      if (order.names().stream().anyMatch(name -> other.isNamed(name, prospect.recipe()))) {
        throw infeasible(
            "The plan %s is about to create %s. Choose another name, or cancel that run."
                .formatted(other.planId(), other.vm().name()));
      }
    }
  }

  private Infeasible noHost(Prospect prospect, Choice choice, int placed) {
    return infeasible(
        "%s needs %s%s. %s%s Ask for less, or make room, as migrate-vms may."
            .formatted(
                order.names().get(placed),
                Allowance.inWords(prospect.blueprint().size()),
                placed == 0
                    ? ""
                    : ", and there is room for only %d of the %d"
                        .formatted(placed, order.names().size()),
                choice.why(),
                Promise.inWords(prospect.promises())));
  }

  private static Infeasible infeasible(String why) {
    return new Infeasible("Nothing was created. " + why);
  }
}
