package dev.trimtab.delegates.kinds.placement;

import static java.util.Objects.requireNonNull;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.connectors.pods.Host;
import dev.trimtab.connectors.pods.Move;
import dev.trimtab.connectors.pods.PodCluster;
import dev.trimtab.connectors.pods.Replicas;
import dev.trimtab.connectors.pods.Stage;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Applied;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Progress;
import dev.trimtab.delegates.loop.Verdict;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Moves pods and cordons hosts. One serves for one step of the loop. */
final class Mover implements Actuator<Spot> {
  private final PodCluster pods;
  private final Landings landings;
  private final Map<String, Boolean> cordons = new HashMap<>();

  Mover(PodCluster pods, Watch watch) {
    this.pods = pods;
    this.landings = new Landings(pods, watch);
  }

  @Override
  public Inspection inspect(Change<Spot> change) {
    Spot from = change.before();
    Spot to = change.after();
    if (Spot.isCordon(change)) {
      return pods.host(to.host())
          .map(host -> inspectCordon(host, to))
          .orElse(new Inspection.Drifted("The host is gone."));
    }
    Optional<Replicas> found = pods.find(from.occupant().workload());
    if (found.isEmpty()) {
      return new Inspection.Drifted("The workload is gone.");
    }
    if (found.get().on(from.host()).stream().anyMatch(pod -> from.occupant().couldBe(pod.uid()))) {
      return from.cordoned() && !isCordoned(from.host())
          ? new Inspection.Drifted(from.host() + " is not cordoned.")
          : new Inspection.AsPlanned();
    }
    boolean arrived =
        found.get().on(to.host()).stream()
            .anyMatch(pod -> !to.occupant().beside().contains(pod.uid()));
    return arrived || !to.occupant().steered()
        ? new Inspection.AlreadyDone()
        : new Inspection.Drifted("The pod is on neither %s nor %s.".formatted(from, to));
  }

  @Override
  public Map<String, String> baselines(List<Change<Spot>> changes) {
    return landings.baselines(changes);
  }

  @Override
  public Progress start(Change<Spot> change, String key) {
    if (Spot.isCordon(change)) {
      pods.setCordoned(change.after().host(), change.after().cordoned());
      cordons.clear();
      return poll(change, key);
    }
    return progress(pods.advance(move(change, key)));
  }

  @Override
  public Progress poll(Change<Spot> change, String key) {
    if (Spot.isCordon(change)) {
      return inspect(change) instanceof Inspection.AlreadyDone
          ? new Progress.Done()
          : new Progress.NotStarted();
    }
    return progress(pods.look(move(change, key)));
  }

  @Override
  public boolean callOff(Change<Spot> change, String key) {
    if (Spot.isCordon(change)) {
      return false;
    }
    Move move = move(change, key);
    pods.abandon(move);
    return pods.look(move) instanceof Stage.Untouched;
  }

  @Override
  public Verdict verify(Applied<Spot> applied) {
    return requireNonNull(verifyAll(List.of(applied)).get(applied.change().target()));
  }

  @Override
  public Map<String, Verdict> verifyAll(List<Applied<Spot>> changes) {
    return landings.verdicts(changes);
  }

  @Override
  public Optional<String> whyIrreversible(Change<Spot> change) {
    if (Spot.isCordon(change)) {
      return Optional.empty();
    }
    String host = change.before().host();
    if (!change.before().occupant().steered()) {
      return Optional.of("Only kube-scheduler picks this pod's host.");
    }
    return Optional.of(host + " is cordoned, so nothing moves back onto it.")
        .filter(why -> isCordoned(host));
  }

  /** A move back keeps the rules like any other. */
  @Override
  public Progress undo(Change<Spot> change, String key) {
    Change<Spot> back = change.inverse();
    if (Spot.isCordon(change) || !(poll(back, key) instanceof Progress.NotStarted)) {
      return start(back, key);
    }
    return MoveCheck.obstacleToUndo(pods.survey(), back)
        .<Progress>map(Progress.Failed::new)
        .orElseGet(() -> start(back, key));
  }

  static Inspection inspectCordon(Host host, Spot wanted) {
    if (host.cordoned() == wanted.cordoned()) {
      return new Inspection.AlreadyDone();
    }
    return host.leaving()
        ? new Inspection.Drifted("An autoscaler is removing the host.")
        : new Inspection.AsPlanned();
  }

  private boolean isCordoned(String host) {
    return cordons.computeIfAbsent(
        host, name -> pods.host(name).filter(Host::cordoned).isPresent());
  }

  /** Either way the cluster is not as the plan took it to be. */
  private static Progress progress(Stage stage) {
    return Stages.progress(stage, Progress.Missed::new, Progress.Missed::new);
  }

  private static Move move(Change<Spot> change, String key) {
    Spot.Occupant pod = change.before().occupant();
    return new Move(
        key,
        pod.workload(),
        pod.uid(),
        change.before().host(),
        change.after().host(),
        pod.steered());
  }
}
