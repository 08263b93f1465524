package dev.trimtab.delegates.engine;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Presenter;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.plan.Steps;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Applied;
import dev.trimtab.delegates.loop.Brief;
import dev.trimtab.delegates.loop.Call;
import dev.trimtab.delegates.loop.Handover;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Progress;
import dev.trimtab.delegates.loop.StepSize;
import dev.trimtab.delegates.loop.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A second kind of plan, with its own cluster: moves of shards between hosts, which can be slow,
 * depend on each other, disrupt a service, or be impossible to undo.
 */
final class ShardMoves implements PlanKind<List<Action<String>>, String>, Actuator<String> {
  static final String NAME = "move-shards";
  static final String OLD = "old-host";
  static final String NEW = "new-host";

  final List<Action<String>> wanted = new CopyOnWriteArrayList<>();
  final List<Skip> warnings = new CopyOnWriteArrayList<>();
  final Map<String, String> hosts = new ConcurrentHashMap<>();
  final Set<String> slow = ConcurrentHashMap.newKeySet();
  final Set<String> sick = ConcurrentHashMap.newKeySet();
  final Set<String> refusing = ConcurrentHashMap.newKeySet();
  final Set<String> irreversible = ConcurrentHashMap.newKeySet();
  final Set<String> unsafe = ConcurrentHashMap.newKeySet();

  volatile Runnable duringRecheck = () -> {};

  /** What every move has to itself. */
  volatile Set<String> occupied = Set.of();

  /** A call to move one of these fails, with its outcome unknown. */
  final Set<String> unreachable = ConcurrentHashMap.newKeySet();

  /** Every call to start, repeats too, such as "a>new-host". */
  final List<String> writes = new CopyOnWriteArrayList<>();

  /** Those that people move, from a list. */
  final Set<String> byHand = ConcurrentHashMap.newKeySet();

  /** What people have been asked to do, by shard. */
  final Map<String, String> list = new ConcurrentHashMap<>();

  /** What a move that is under way reports, until something is taken back. */
  final Map<String, Progress> reports = new ConcurrentHashMap<>();

  /** What the watch of a shard finds, in place of the usual. */
  final Map<String, Function<Applied<String>, Verdict>> verdicts = new ConcurrentHashMap<>();

  /** The shards of each call, such as "a b". */
  final List<String> calls = new CopyOnWriteArrayList<>();

  volatile boolean joins;
  volatile Presenter presenter = Presenter.NONE;

  private final Map<String, Change<String>> underWay = new ConcurrentHashMap<>();

  void reset() {
    duringRecheck = () -> {};
    occupied = Set.of();
    Stream.of(wanted, warnings, slow, sick, refusing, irreversible, unsafe, writes, byHand, calls)
        .forEach(Collection::clear);
    hosts.clear();
    list.clear();
    unreachable.clear();
    verdicts.clear();
    reports.clear();
    joins = false;
    presenter = Presenter.NONE;
    underWay.clear();
  }

  void want(String... shards) {
    Stream.of(shards).forEach(shard -> want(shard, Sequencing.IN_PLACE));
  }

  void want(String shard, Sequencing order) {
    hosts.put(shard, OLD);
    Saving watts = new Saving("power", 10, "W", "the old host", Saving.Basis.MODELLED);
    wanted.add(
        new Action<>(
            new Change<>(shard, OLD, NEW), "Its host is hot.", List.of(watts), false, order));
  }

  void wantBigger(String shard) {
    hosts.put(shard, OLD);
    Change<String> move = new Change<>(shard, OLD, NEW);
    wanted.add(new Action<>(move, "It is full.", List.of(), true, Sequencing.IN_PLACE));
  }

  /** As when another controller puts the old state back. */
  void dropMoves() {
    underWay.clear();
  }

  void finishMoves() {
    underWay.values().forEach(change -> hosts.put(change.target(), change.after()));
    underWay.clear();
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Class<String> stateType() {
    return String.class;
  }

  @Override
  public String describe(String host) {
    return host;
  }

  @Override
  public String headline(List<Change<String>> changes) {
    return "Move " + changes.size() + " shards";
  }

  @Override
  public Set<String> optionNames() {
    return Set.of("namespace", "drain", "mode");
  }

  /** A drain is requested work. A namespace selects the shards whose names start with it. */
  @Override
  public Brief<List<Action<String>>, String> brief(String cluster, Options options) {
    String prefix = options.get("namespace").orElse("");
    return new Brief<>(
        prefix,
        options.get("namespace"),
        "all",
        options.get("drain").isEmpty(),
        options.get("mode").isPresent(),
        now ->
            wanted.stream()
                .filter(
                    a ->
                        a.target().startsWith(prefix)
                            && a.change().before().equals(hosts.get(a.target())))
                .toList(),
        (actions, limits, budget) ->
            limits.apply(new Proposal<>(actions, warnings, presenter), Steps.whole()),
        actions -> Optional.empty(),
        UnaryOperator.identity());
  }

  @Override
  public Set<String> occupies(Change<String> change) {
    return occupied;
  }

  @Override
  public List<Skip> recheck(String cluster, List<Change<String>> approved, Instant observedAt) {
    duringRecheck.run();
    return approved.stream()
        .map(Change::target)
        .filter(unsafe::contains)
        .map(shard -> new Skip(shard, "No room any more."))
        .toList();
  }

  @Override
  public boolean concernsAll(Skip skip) {
    return warnings.contains(skip);
  }

  @Override
  public Skip seenFrom(String namespace, Skip warning) {
    return new Skip(warning.target(), warning.reason() + " (for " + namespace + ")");
  }

  @Override
  public boolean hasStepSizes() {
    return true;
  }

  @Override
  public StepSize sizeOf(Change<String> change) {
    return change.target().endsWith("-huge") ? new StepSize(0.9, 0) : StepSize.of(1000, 700);
  }

  @Override
  public Actuator<String> actuator(String cluster) {
    return this;
  }

  @Override
  public Inspection inspect(Change<String> change) {
    String host = hosts.get(change.target());
    if (change.after().equals(host)) {
      return new Inspection.AlreadyDone();
    }
    return change.before().equals(host)
        ? new Inspection.AsPlanned()
        : new Inspection.Drifted("It is on " + host + ".");
  }

  @Override
  public Progress start(Change<String> change, String key) {
    if (unreachable.contains(change.target())) {
      throw new Impasse("Its host does not answer.");
    }
    if (refusing.contains(change.target())) {
      return new Progress.Failed("The new host refused it.");
    }
    writes.add(change.target() + ">" + change.after());
    if (byHand.contains(change.target())) {
      list.put(change.target(), change.after());
    } else if (slow.contains(change.target())) {
      underWay.put(key, change);
    } else {
      hosts.put(change.target(), change.after());
    }
    return poll(change, key);
  }

  @Override
  public Progress poll(Change<String> change, String key) {
    if (change.after().equals(list.get(change.target()))
        && inspect(change) instanceof Inspection.AsPlanned) {
      return new Progress.Awaited("It is on the list.");
    }
    if (underWay.containsKey(key)) {
      return new Progress.Running("");
    }
    return inspect(change) instanceof Inspection.AlreadyDone
        ? new Progress.Done()
        : new Progress.NotStarted();
  }

  @Override
  public Progress pollUndo(Change<String> change, String key) {
    return reports.containsKey("undo " + change.target())
        ? reports.get("undo " + change.target())
        : Actuator.super.pollUndo(change, key);
  }

  @Override
  public Map<String, String> baselines(List<Change<String>> changes) {
    return changes.stream().collect(toMap(Change::target, c -> "on " + hosts.get(c.target())));
  }

  @Override
  public Verdict verify(Applied<String> applied) {
    if (verdicts.containsKey(applied.change().target())) {
      return verdicts.get(applied.change().target()).apply(applied);
    }
    if (inspect(applied.change()) instanceof Inspection.Drifted drifted) {
      return new Verdict.Overtaken(drifted.reason());
    }
    if (inspect(applied.change()) instanceof Inspection.AsPlanned) {
      return new Verdict.Reverted("It is back on its old host.");
    }
    return sick.contains(applied.change().target())
        ? new Verdict.Worse("It serves errors.")
        : new Verdict.Healthy(
            List.of(new Saving("power", 8, "W", "the old host", Saving.Basis.MEASURED)));
  }

  @Override
  public boolean joinsDisruptions() {
    return joins;
  }

  @Override
  public Map<String, Progress> startAll(List<Call<String>> together) {
    calls.add(together.stream().map(Call::target).collect(Collectors.joining(" ")));
    return reported(Actuator.super.startAll(together));
  }

  @Override
  public Map<String, Progress> followAll(List<Call<String>> started) {
    return reported(Actuator.super.followAll(started));
  }

  @Override
  public Map<String, Progress> undoAll(List<Call<String>> together) {
    calls.add(together.stream().map(Call::target).collect(Collectors.joining(" ", "undo ", "")));
    reports.clear();
    return Actuator.super.undoAll(together);
  }

  @Override
  public Map<String, Verdict> laterLoss(List<Change<String>> changes) {
    return changes.stream()
        .filter(change -> inspect(change) instanceof Inspection.AsPlanned)
        .collect(toMap(Change::target, c -> new Verdict.Reverted("It is back on its old host.")));
  }

  @Override
  public Optional<Handover<String>> handover() {
    return Optional.of(
        new Handover<>() {
          @Override
          public Set<String> among(List<Change<String>> changes) {
            return byHand;
          }

          @Override
          public Duration patience() {
            return Duration.ofHours(6);
          }

          @Override
          public void withdraw(List<Change<String>> changes) {
            changes.forEach(change -> list.remove(change.target()));
          }
        });
  }

  private Map<String, Progress> reported(Map<String, Progress> usual) {
    Map<String, Progress> all = new HashMap<>(usual);
    all.replaceAll(reports::getOrDefault);
    return all;
  }

  @Override
  public Optional<String> whyIrreversible(Change<String> change) {
    return Optional.of("The old copy is deleted.")
        .filter(why -> irreversible.contains(change.target()));
  }
}
