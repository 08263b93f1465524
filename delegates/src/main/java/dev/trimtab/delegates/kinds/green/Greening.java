package dev.trimtab.delegates.kinds.green;

import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.planning.GreenMethod;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.store.EpochTerm;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Brief;
import dev.trimtab.delegates.loop.Choice;
import dev.trimtab.delegates.loop.ClusterTime;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.PlanKind;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Plans an epoch around sun, prices and a battery, and asks for the leave to carry it out. */
public final class Greening implements PlanKind<Situation, Leave> {
  public static final String NAME = "plan-green-epoch";

  private final Function<String, BatchSite> sites;
  private final Map<String, ClusterTime> times;
  private final Store store;
  private final InstantSource wall;

  public Greening(
      Function<String, BatchSite> sites,
      Map<String, ClusterTime> times,
      Store store,
      InstantSource wall) {
    this.sites = sites;
    this.times = times;
    this.store = store;
    this.wall = wall;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Class<Leave> stateType() {
    return Leave.class;
  }

  @Override
  public String describe(Leave leave) {
    return leave.permit().describe(leave.given());
  }

  /** Such as "Defer 6 jobs and new ones, sleep 9 nodes and steer the battery". */
  @Override
  public String headline(List<Change<Leave>> changes) {
    int jobs = 0;
    int nodes = 0;
    for (Change<Leave> change : changes) {
      Permit permit = change.after().permit();
      jobs += permit instanceof Permit.Defer ? 1 : 0;
      jobs += permit instanceof Permit.KeepDeferring keep ? keep.jobs().size() : 0;
      nodes += permit instanceof Permit.Sleep ? 1 : 0;
    }
    Set<String> targets = changes.stream().map(Change::target).collect(toSet());
    boolean given = changes.get(0).after().given();
    List<String> parts = new ArrayList<>();
    String defer = given ? "defer " : "release ";
    if (jobs > 0 || targets.contains(Targets.ARRIVALS)) {
      String arrivals = targets.contains(Targets.ARRIVALS) ? " and those to come" : "";
      parts.add(defer + (jobs > 0 ? Words.count(jobs, "job") + arrivals : "jobs to come"));
    }
    if (nodes > 0) {
      parts.add(
          given
              ? "let " + Words.count(nodes, "node") + " sleep"
              : "wake " + Words.count(nodes, "node"));
    }
    if (targets.contains(Targets.BATTERY) || targets.contains(Targets.GRID_CHARGING)) {
      parts.add(given ? "steer the battery" : "release the battery");
    }
    String words = String.join(", ", parts);
    return Character.toUpperCase(words.charAt(0)) + words.substring(1);
  }

  @Override
  public Set<String> optionNames() {
    return Set.of("goal", "method");
  }

  @Override
  public Brief<Situation, Leave> brief(String name, Options options) {
    Goal goal = options.choice("goal", List.of(Goal.values())).orElse(Goal.GRID);
    GreenMethod method =
        options.choice("method", List.of(GreenMethod.values())).orElse(GreenMethod.DEFAULT);
    GreenCluster cluster = cluster(name);
    return new Brief<>(
        "",
        Optional.empty(),
        method.label(),
        true,
        false,
        now -> Situation.of(cluster, new Lookout(cluster).look()),
        new Proposer(goal, method),
        seen -> Optional.empty(),
        limits -> limits.withCoolDown(Duration.ZERO));
  }

  /** A leave is watched by its epoch's replans. */
  @Override
  public Duration watch(Duration usual) {
    return Duration.ZERO;
  }

  /** Each job is looked at when its turn comes, and the first replan corrects an aged plan. */
  @Override
  public List<Skip> recheck(String name, List<Change<Leave>> approved, Instant observedAt) {
    GreenCluster cluster = cluster(name);
    Leave first = approved.get(0).after();
    Optional<String> why = first.given() ? whyTooLate(cluster, first.term()) : Optional.empty();
    return why.stream()
        .flatMap(reason -> approved.stream().map(change -> new Skip(change.target(), reason)))
        .toList();
  }

  /** The battery can be released while its leave to charge from the grid stands, to no effect. */
  @Override
  public boolean onlyPrepares(Change<Leave> change) {
    return change.target().equals(Targets.BATTERY);
  }

  @Override
  public Optional<String> namespaceOf(String target) {
    return Optional.empty();
  }

  @Override
  public Map<String, List<Choice>> choices() {
    return Map.of(
        "goal", Choice.orDefault(Goal.GRID, Stream.of(Goal.values())),
        "method", Choice.orDefault(GreenMethod.DEFAULT, Stream.of(GreenMethod.values())));
  }

  @Override
  public Actuator<Leave> actuator(String name) {
    return new Granting(cluster(name), wall);
  }

  GreenCluster cluster(String name) {
    BatchSite site = sites.apply(name);
    return GreenCluster.of(site, Objects.requireNonNull(times.get(name)).windows(), store);
  }

  static Optional<String> whyTooLate(GreenCluster cluster, EpochTerm term) {
    if (cluster.now() >= term.endsAt()) {
      return Optional.of("Its epoch ended at " + Words.time(term.endsAt()) + ". Start a new run.");
    }
    return cluster
        .store()
        .epochs()
        .inForce(cluster.name())
        .filter(other -> other.term().observedAt() > term.observedAt())
        .map(other -> "The newer epoch of the run " + other.runId() + " is in force.");
  }
}
