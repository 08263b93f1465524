package dev.trimtab.connectors.simulation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.trimtab.connectors.pods.Launch;
import dev.trimtab.connectors.pods.Move;
import dev.trimtab.connectors.pods.Stage;
import dev.trimtab.connectors.pods.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a cluster's controllers and scheduler do to the simulator's state, at one moment. */
record Controllers(PodState state, PodFaults faults, Instant now) {
  private static final Duration START_UP = Duration.ofSeconds(40);
  private static final Duration UNTIL_CRASH = Duration.ofMinutes(15);

  Stage look(Move move) {
    PodState.Moving moving = state.moves().get(move.key());
    if (moving == null) {
      return new Stage.Untouched();
    }
    Optional<PodState.Instance> fresh = moving.fresh().flatMap(state::pod);
    if (fresh.filter(pod -> !pod.at(now).ready()).isPresent()) {
      return new Stage.Waiting("Waiting for the new pod to be ready.", 1);
    }
    if (state.pod(moving.old()).isPresent()) {
      return new Stage.Due(
          faults.refusesEvictions()
              ? "A disruption budget refuses the eviction."
              : "The old pod is to be evicted.",
          fresh.isPresent() ? 2 : 0);
    }
    return fresh
        .filter(pod -> move.steered() && !pod.host().equals(move.to()))
        .<Stage>map(
            pod ->
                new Stage.Missed(
                    "The new pod landed on %s, not on %s.".formatted(pod.host(), move.to())))
        .orElse(new Stage.Done());
  }

  Stage advance(Move move) {
    if (look(move) instanceof Stage.Untouched) {
      Optional<PodState.Instance> old =
          state.podsOf(move.workload()).stream()
              .filter(pod -> pod.host().equals(move.from()))
              .filter(pod -> move.uid().map(pod.name()::equals).orElse(true))
              .reduce((older, newer) -> newer);
      if (old.isEmpty()) {
        return new Stage.Refused("The pod is no longer on " + move.from() + ".");
      }
      if (move.steered() && !isOpen(move.to())) {
        return new Stage.Refused(move.to() + " takes no pods.");
      }
      Optional<String> fresh =
          move.steered() ? Optional.of(create(move.workload(), move.to())) : Optional.empty();
      state.moves().put(move.key(), new PodState.Moving(old.get().name(), fresh));
    }
    if (look(move) instanceof Stage.Due && !faults.refusesEvictions()) {
      evict(move, requireNonNull(state.moves().get(move.key())));
    }
    return look(move);
  }

  void abandon(Move move) {
    PodState.Moving moving = state.moves().get(move.key());
    if (moving != null && state.pod(moving.old()).isPresent()) {
      moving.fresh().ifPresent(state::delete);
      state.moves().remove(move.key());
      state.countWrite(move.workload().path());
    }
  }

  Stage look(Launch launch) {
    if (!bears(launch.workload(), launch.mark())) {
      return new Stage.Untouched();
    }
    List<PodState.Instance> pods = state.podsOf(launch.workload());
    long ready = pods.stream().filter(pod -> pod.at(now).ready()).count();
    if (ready < pods.size()) {
      return new Stage.Waiting("%d of %d pods are ready.".formatted(ready, pods.size()), ready);
    }
    return !Launch.steers(launch.workload())
            || pods.stream().map(PodState.Instance::host).toList().equals(launch.hosts())
        ? new Stage.Done()
        : new Stage.Missed("A pod landed on another host than planned.");
  }

  Stage advance(Launch launch, PodState.Deployed wanted) {
    Workload workload = launch.workload();
    if (!state.workloads().containsKey(workload.path())) {
      state.workloads().put(workload.path(), wanted);
      for (String host : launch.hosts()) {
        create(workload, Launch.steers(workload) ? host : emptiest(""));
      }
    }
    return bears(workload, launch.mark())
        ? look(launch)
        : new Stage.Refused(workload.path() + " exists already.");
  }

  void remove(Workload workload, String mark) {
    if (bears(workload, mark)) {
      state.pods().removeAll(state.podsOf(workload));
      state.workloads().remove(workload.path());
      state.countWrite(workload.path());
    }
  }

  private void evict(Move move, PodState.Moving moving) {
    state.delete(moving.old());
    state.countWrite(move.workload().path());
    if (moving.fresh().isEmpty()) {
      String fresh = create(move.workload(), emptiest(move.from()));
      state.moves().put(move.key(), new PodState.Moving(moving.old(), Optional.of(fresh)));
    }
  }

  /** Returns the new pod's name. */
  private String create(Workload workload, String host) {
    state.countWrite(workload.path());
    String name = PodState.podName(workload, state.writes().getOrDefault(workload.path(), 0));
    state
        .pods()
        .add(
            new PodState.Instance(
                workload.path(),
                name,
                faults.strikes(PodFaults.Fate.LANDS_ELSEWHERE) ? emptiest(host) : host,
                faults.strikes(PodFaults.Fate.NEVER_READY)
                    ? Optional.empty()
                    : Optional.of(now.plus(START_UP)),
                faults.strikes(PodFaults.Fate.CRASHES_LATER)
                    ? Optional.of(now.plus(UNTIL_CRASH))
                    : Optional.empty()));
    return name;
  }

  /** The scheduler's choice: the open host with the fewest pods. */
  private String emptiest(String except) {
    Map<String, Long> pods =
        state.pods().stream().collect(groupingBy(PodState.Instance::host, counting()));
    return state.hosts().stream()
        .filter(host -> isOpen(host) && !host.equals(except))
        .min(Comparator.comparing(host -> pods.getOrDefault(host, 0L)))
        .orElse(state.hosts().get(0));
  }

  private boolean isOpen(String host) {
    return state.hosts().contains(host) && !state.cordoned().contains(host);
  }

  private boolean bears(Workload workload, String mark) {
    PodState.Deployed deployed = state.workloads().get(workload.path());
    return deployed != null && deployed.mark().equals(Optional.of(mark));
  }
}
