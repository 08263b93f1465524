package dev.trimtab.connectors.simulation.batch;

import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchJob.State;
import dev.trimtab.connectors.batch.BatchNode;
import dev.trimtab.connectors.batch.BatchRefusal;
import dev.trimtab.connectors.batch.BatchSurvey;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Plays a batch system from event to event. Jobs start in order, and any that fits may overtake.
 */
final class Controller {
  private static final long WARM_UP = Duration.ofDays(1).toSeconds();
  private static final long MEMORY = Duration.ofDays(2).toSeconds();

  private final BatchScenario scenario;
  private final Map<String, Blade> nodes = new LinkedHashMap<>();
  private final Map<String, Work> live = new LinkedHashMap<>();
  private final Map<String, Work> ended = new LinkedHashMap<>();
  private final Map<String, Integer> writes;
  private final Accumulator battery;
  private long time;
  private long lastId;

  Controller(BatchState state) {
    scenario = state.scenario();
    time = state.time();
    lastId = state.lastId();
    writes = new HashMap<>(state.writes());
    battery = new Accumulator(state.batteryKwh(), state.setPoint());
    state.nodes().forEach(node -> nodes.put(node.name(), node));
    state.jobs().forEach(this::put);
  }

  /** Ids go on from {@code lastId}, so that none is given twice. */
  static Controller begin(BatchScenario scenario, long now, long lastId) {
    long dawn = scenario.users() ? now - WARM_UP : now;
    List<Blade> nodes =
        IntStream.rangeClosed(1, scenario.nodes())
            .mapToObj(number -> Blade.awake(SolarSite.nodeName(number), dawn))
            .toList();
    return new Controller(
        new BatchState(
            scenario,
            dawn,
            lastId,
            nodes,
            List.of(),
            scenario.batteryKwh(),
            Optional.empty(),
            Map.of()));
  }

  BatchState toState() {
    return new BatchState(
        scenario,
        time,
        lastId,
        List.copyOf(nodes.values()),
        jobs().toList(),
        battery.levelKwh(),
        battery.inForce(time),
        Map.copyOf(writes));
  }

  BatchScenario scenario() {
    return scenario;
  }

  long time() {
    return time;
  }

  Accumulator battery() {
    return battery;
  }

  Stream<Work> jobs() {
    return Stream.concat(ended.values().stream(), live.values().stream());
  }

  Optional<Work> job(String id) {
    return Optional.ofNullable(live.getOrDefault(id, ended.get(id)));
  }

  BatchSurvey survey() {
    Room room = room();
    List<BatchJob> jobs = live.values().stream().map(job -> job.describe(time)).toList();
    return new BatchSurvey(
        nodes.values().stream().map(node -> room.describe(node, time)).toList(), jobs, 0);
  }

  void countWrite(String target) {
    writes.merge(target, 1, Integer::sum);
  }

  /** Refuses a job that could not run even if nothing else did. */
  String submit(Function<String, Work> withId) {
    Work job = withId.apply(String.valueOf(lastId + 1));
    if (new Room().find(job, nodes.values()).isEmpty()) {
      throw new BatchRefusal(
          "The simulated cluster has no room for %s processors and %s MiB%s"
              .formatted(
                  job.processors(),
                  job.order().mebibytes(),
                  job.wantedNode().map(node -> " on " + node).orElse("")));
    }
    lastId++;
    put(job);
    return job.id();
  }

  void put(Work job) {
    if (job.state().isOver()) {
      live.remove(job.id());
      ended.put(job.id(), job);
    } else {
      live.put(job.id(), job);
    }
  }

  void forget(String id) {
    live.remove(id);
    ended.remove(id);
  }

  void change(String node, UnaryOperator<Blade> change) {
    if (nodes.computeIfPresent(node, (name, old) -> change.apply(old)) == null) {
      throw new BatchRefusal("The simulated cluster has no node " + node);
    }
  }

  Room room() {
    Room room = new Room();
    running().forEach(job -> room.take(job, job.shares()));
    return room;
  }

  void playUntil(long now) {
    while (time < now) {
      long next = Math.min(now, nextEvent());
      long awake = nodes.values().stream().filter(node -> node.awakeFrom().isPresent()).count();
      battery.run(time, next, SolarSite.SITE.servers().kw(room().busy(), (double) awake));
      time = next;
      running().stream().filter(job -> job.end() <= time).forEach(job -> put(job.finished()));
      if (scenario.users() && time % Users.EVERY_SECONDS == 0) {
        put(Work.of(String.valueOf(++lastId), time, Users.submitAt(time)));
      }
      startWhatFits();
    }
    ended.values().removeIf(job -> job.ended().orElseThrow() < time - MEMORY);
  }

  /** A job that needs sleeping nodes wakes them, and keeps its room until they are up. */
  void startWhatFits() {
    Room room = room();
    for (Work job : live.values().stream().filter(one -> one.mayStart(time)).toList()) {
      List<Blade> soonestFirst =
          nodes.values().stream()
              .filter(node -> !node.drained())
              .sorted(
                  Comparator.comparingLong(
                      node -> Math.max(time, node.awakeFrom().orElse(Long.MAX_VALUE))))
              .toList();
      room.find(job, soonestFirst)
          .ifPresent(
              shares -> {
                room.take(job, shares);
                shares.keySet().forEach(name -> change(name, node -> node.woken(time)));
                if (nodes.values().stream()
                    .filter(node -> shares.containsKey(node.name()))
                    .allMatch(node -> node.state(time) == BatchNode.State.AWAKE)) {
                  put(job.startedOn(shares, time));
                }
              });
    }
  }

  private long nextEvent() {
    Stream<Long> arrival = Stream.of((time / Users.EVERY_SECONDS + 1) * Users.EVERY_SECONDS);
    return Stream.of(
            arrival.filter(any -> scenario.users()),
            running().stream().map(Work::end),
            live.values().stream().flatMap(job -> job.earliestStart().stream()),
            nodes.values().stream().flatMap(node -> node.awakeFrom().stream()))
        .flatMap(Function.identity())
        .filter(event -> event > time)
        .reduce(Long.MAX_VALUE, Math::min);
  }

  private List<Work> running() {
    return live.values().stream().filter(job -> job.state() == State.RUNNING).toList();
  }
}
