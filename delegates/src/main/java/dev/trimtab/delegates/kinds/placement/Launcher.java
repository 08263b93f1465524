package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.connectors.pods.Launch;
import dev.trimtab.connectors.pods.PodCluster;
import dev.trimtab.connectors.pods.Replicas;
import dev.trimtab.connectors.pods.Stage;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Applied;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Progress;
import dev.trimtab.delegates.loop.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Creates workloads, and removes those that it created.
 *
 * @param manifests the text that is kept with a plan, by its digest
 */
record Launcher(PodCluster pods, UnaryOperator<String> manifests, Watch watch)
    implements Actuator<Presence> {
  @Override
  public Inspection inspect(Change<Presence> change) {
    Presence wanted = change.after();
    Optional<Replicas> found = pods.find(wanted.workload());
    if (found.isPresent() && own(wanted).isEmpty()) {
      return new Inspection.Drifted("A workload of this name exists that the plan did not create.");
    }
    if (found.filter(Replicas::edited).isPresent()) {
      return new Inspection.Drifted("It has been scaled or updated since it was deployed.");
    }
    return found.isPresent() == wanted.exists()
        ? new Inspection.AlreadyDone()
        : new Inspection.AsPlanned();
  }

  @Override
  public Progress start(Change<Presence> change, String key) {
    Presence wanted = change.after();
    if (wanted.exists()) {
      return progress(wanted, pods.advance(launch(wanted)));
    }
    pods.remove(wanted.workload(), wanted.mark());
    return poll(change, key);
  }

  @Override
  public Progress poll(Change<Presence> change, String key) {
    Presence wanted = change.after();
    if (wanted.exists()) {
      return progress(wanted, pods.look(launch(wanted)));
    }
    return own(wanted).isPresent() ? new Progress.Due("Being removed.") : new Progress.Done();
  }

  /** A workload that exists is undone in the usual way. Until then, only its first pods do. */
  @Override
  public boolean callOff(Change<Presence> change, String key) {
    Presence wanted = change.after();
    if (!wanted.exists() || own(wanted).isPresent()) {
      return false;
    }
    pods.remove(wanted.workload(), wanted.mark());
    return true;
  }

  @Override
  public Verdict verify(Applied<Presence> applied) {
    Presence wanted = applied.change().after();
    Optional<Replicas> found = own(wanted);
    if (!wanted.exists()) {
      return new Verdict.Healthy(
          Gains.ofLaunch(Gains.between(new Costs(0, 0), wanted.gain())),
          Optional.of("That takes back what was booked for deploying it."));
    }
    if (found.isEmpty()) {
      return new Verdict.Overtaken("Someone has since removed or replaced the workload.");
    }
    List<Replicas.Replica> all = found.get().pods();
    List<String> harm = all.stream().flatMap(pod -> watch.harm(pod, applied).stream()).toList();
    // Undoing deletes the workload, so one sick pod among sound ones is no ground for it.
    if (!harm.isEmpty() && harm.size() == all.size()) {
      return new Verdict.Worse(harm.get(0));
    }
    if (found.get().ready() < found.get().wanted()) {
      return new Verdict.Unsettled(readiness(found.get()));
    }
    return isAsPlanned(wanted, found.get())
        ? new Verdict.Healthy(Gains.ofLaunch(wanted.gain()))
        : new Verdict.Healthy(List.of(), Optional.of("Not all pods are on their planned hosts."));
  }

  private static boolean isAsPlanned(Presence wanted, Replicas found) {
    List<String> hosts =
        found.pods().stream().flatMap(pod -> pod.host().stream()).sorted().toList();
    return !Launch.steers(wanted.workload())
        || hosts.equals(wanted.hosts().stream().sorted().toList());
  }

  /** A pod on another host serves as well. It only forfeits the gain. */
  private Progress progress(Presence wanted, Stage stage) {
    return Stages.progress(
        stage,
        Progress.Failed::new,
        missed ->
            own(wanted)
                .filter(found -> found.ready() < found.wanted())
                .<Progress>map(found -> new Progress.Running(readiness(found), found.ready()))
                .orElse(new Progress.Done()));
  }

  private static String readiness(Replicas found) {
    return "%d of %d pods are ready.".formatted(found.ready(), found.wanted());
  }

  private Optional<Replicas> own(Presence state) {
    return pods.find(state.workload())
        .filter(found -> found.mark().equals(Optional.of(state.mark())));
  }

  private Launch launch(Presence wanted) {
    return new Launch(
        wanted.mark(), wanted.workload(), manifests.apply(wanted.manifest()), wanted.hosts());
  }
}
