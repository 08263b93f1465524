package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.connectors.pods.Pod;
import dev.trimtab.connectors.pods.Workload;
import java.util.List;
import java.util.Optional;

/**
 * One end of a move, or one state of a host.
 *
 * @param cordoned for the start of a move, whether it counts on the host being cordoned
 * @param replica empty where the action is on the host itself
 */
public record Spot(String host, boolean cordoned, Optional<Occupant> replica) {
  /**
   * A workload's replica on the host. A move replaces its pod, so it is known by what it is not.
   *
   * @param uid of the pod that was planned to leave; empty at the other end
   * @param beside the uids of the workload's other pods there
   * @param steered false where the scheduler picks the host, and the plan's is only an estimate
   * @param wave the moves of one wave hold both their places at once
   */
  public record Occupant(
      Workload workload, Optional<String> uid, List<String> beside, boolean steered, int wave) {
    boolean couldBe(String podUid) {
      return uid.map(podUid::equals).orElseGet(() -> !beside.contains(podUid));
    }
  }

  static Spot ofHost(String host, boolean cordoned) {
    return new Spot(host, cordoned, Optional.empty());
  }

  Occupant occupant() {
    return replica.orElseThrow();
  }

  static boolean isCordon(Change<Spot> change) {
    return change.before().replica().isEmpty();
  }

  /** The workload of a move's target: shop/web for shop/web/web-x2k4q. A host is its own. */
  static String workloadOf(String target) {
    int slash = target.lastIndexOf('/');
    return slash < 0 ? target : target.substring(0, slash);
  }

  static String targetOf(Pod pod) {
    return pod.workload().path() + "/" + pod.name();
  }

  @Override
  public String toString() {
    return replica
        .map(one -> one.steered() || one.uid().isPresent() ? host : "any other host")
        .orElse(cordoned ? "cordoned" : "open");
  }
}
