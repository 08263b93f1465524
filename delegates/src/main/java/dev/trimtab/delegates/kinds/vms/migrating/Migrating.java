package dev.trimtab.delegates.kinds.vms.migrating;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Evidence;
import dev.trimtab.algorithms.plan.Picture;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.algorithms.power.planning.DrainPlanner;
import dev.trimtab.algorithms.power.planning.MigrationActions;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.kinds.vms.Passage;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.ApplyPolicy;
import dev.trimtab.delegates.loop.Brief;
import dev.trimtab.delegates.loop.Choice;
import dev.trimtab.delegates.loop.Infeasible;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.power.Fleets;
import dev.trimtab.delegates.power.Sighting;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Migrates VMs: to keep hosts under their power limit, or to empty one. */
public final class Migrating implements PlanKind<Sighting, Berth> {
  public static final String NAME = "migrate-vms";

  private static final int MOST_NAMED = 5;
  private static final String HOST_NAME = "\\w[\\w.:@-]{0,254}";

  private final Fleets fleets;
  private final Store store;
  private final InstantSource wall;
  private final MigrationPolicy policy;
  private final Pace pace;
  private final Rechecks rechecks;

  public Migrating(
      Fleets fleets, Store store, InstantSource wall, MigrationPolicy policy, ApplyPolicy apply) {
    this.fleets = fleets;
    this.store = store;
    this.wall = wall;
    this.policy = policy;
    this.pace = Pace.of(policy, apply);
    this.rechecks = new Rechecks(fleets, store, wall);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Class<Berth> stateType() {
    return Berth.class;
  }

  @Override
  public String describe(Berth berth) {
    if (berth.vmId().isPresent()) {
      return berth.host();
    }
    return berth.open() ? "enabled" : "disabled";
  }

  @Override
  public String headline(List<Change<Berth>> changes) {
    long moves = changes.stream().filter(Trips::isOne).count();
    String vms = moves + (moves == 1 ? " VM" : " VMs");
    return changes.stream()
        .filter(this::onlyPrepares)
        .findFirst()
        .map(Change::after)
        .map(host -> (host.open() ? "Enable " : "Disable ") + host.host())
        .map(first -> moves == 0 ? first : first + " and migrate " + vms)
        .orElse("Migrate " + vms);
  }

  @Override
  public Set<String> optionNames() {
    return Set.of("drain", "method", "model");
  }

  /** A drain has a selection of its own, which no standing approval can name. */
  @Override
  public Brief<Sighting, Berth> brief(String cluster, Options options) {
    Optional<String> drain = options.get("drain").map(Migrating::checkedHost);
    VmMethod method = options.choice("method", List.of(VmMethod.values())).orElse(policy.method());
    Model model = options.choice("model", List.of(Model.values())).orElse(policy.model());
    Planner<Sighting, Berth> planner =
        drain
            .<Planner<Sighting, Berth>>map(host -> draining(cluster, host, method))
            .orElseGet(() -> new Relieving(method.relief(), new Traffic(store, cluster), wall));
    return new Brief<>(
        drain.map("drain "::concat).orElse(""),
        Optional.empty(),
        method.label(),
        drain.isEmpty(),
        drain.isEmpty(),
        now -> new Booting(fleets, store, cluster).observe(model),
        (seen, limits, budget) ->
            planner
                .plan(seen, limits, budget)
                .with(one -> new Evidence(one.evidence().risks(), Optional.of(model.name()))),
        seen -> Optional.of(model.toString()),
        UnaryOperator.identity());
  }

  @Override
  public List<Skip> recheck(String cluster, List<Change<Berth>> approved, Instant observedAt) {
    return rechecks.onApproval(cluster, approved, observedAt);
  }

  @Override
  public List<Skip> recheckAtTurn(String cluster, List<Change<Berth>> due, Instant observedAt) {
    return rechecks.atTurn(cluster, due);
  }

  @Override
  public Set<String> occupies(Change<Berth> change) {
    return Trips.isOne(change)
        ? Set.of(Passage.off(change.before().host()), Passage.onto(change.after().host()))
        : Set.of();
  }

  @Override
  public boolean raisesFailures() {
    return true;
  }

  @Override
  public boolean keepsWhenAskedFor() {
    return true;
  }

  @Override
  public Duration watch(Duration usual) {
    return pace.watch();
  }

  @Override
  public boolean onlyPrepares(Change<Berth> change) {
    return !Trips.isOne(change);
  }

  /** Where a VM runs is a matter for the cloud's operators, whichever project it belongs to. */
  @Override
  public Optional<String> namespaceOf(String target) {
    return Optional.empty();
  }

  @Override
  public Map<String, List<Choice>> choices() {
    return Map.of(
        "method", Choice.orDefault(policy.method(), Stream.of(VmMethod.values())),
        "model", Choice.orDefault(policy.model(), Stream.of(Model.values())));
  }

  @Override
  public Map<String, List<Risk>> risks(String cluster, List<Change<Berth>> changes, Instant now) {
    Set<String> moved = changes.stream().filter(Trips::isOne).map(Change::target).collect(toSet());
    if (moved.isEmpty()) {
      return Map.of();
    }
    Fleet fleet = rechecks.lately(cluster);
    return fleet.inventory().vms().stream()
        .filter(vm -> moved.contains(vm.name()))
        .collect(toMap(Vm::name, vm -> MigrationActions.risks(fleet, vm)));
  }

  @Override
  public Picture picture(
      String cluster, Change<Berth> change, Instant observedAt, Optional<String> recipe) {
    return fleets.picture(cluster, Trips.hosts(change), observedAt, recipe.map(Model::valueOf));
  }

  @Override
  public Actuator<Berth> actuator(String cluster) {
    return new Migrator(
        fleets.site(cluster), new Traffic(store, cluster), pace, () -> rechecks.afresh(cluster));
  }

  private Planner<Sighting, Berth> draining(String cluster, String host, VmMethod method) {
    return (seen, limits, budget) -> {
      if (seen.fleet().inventory().hosts().stream().noneMatch(one -> one.name().equals(host))) {
        throw new Infeasible(
            "The cloud has no host '" + host + "'. /api/power lists the names of its hosts.");
      }
      Fleet fleet = new Traffic(store, cluster).suspects(wall.instant()).marked(seen.fleet());
      Proposal<Berth> drain =
          new DrainPlanner(host, method.hostChoice(), seen.whyEstimated())
              .plan(fleet, limits, budget);
      boolean empty = fleet.inventory().vms().stream().noneMatch(vm -> vm.host().equals(host));
      if (drain.actions().isEmpty() && !empty) {
        throw stuck(host, drain.skipped());
      }
      return drain;
    };
  }

  /** A script that reboots the host after a run with nothing to do would take these VMs down. */
  private static Infeasible stuck(String host, List<Skip> staying) {
    return new Infeasible(
        "%s is disabled, but not empty. VMs that must stay: %d. %s"
            .formatted(
                host,
                staying.size(),
                staying.stream()
                    .limit(MOST_NAMED)
                    .map(vm -> vm.target() + ": " + vm.reason())
                    .collect(joining(" "))));
  }

  private static String checkedHost(String name) {
    if (!name.matches(HOST_NAME)) {
      throw Refusal.invalid(
          "The variable 'drain' is '%s', but must be the name of one host.".formatted(name));
    }
    return name;
  }
}
