package dev.trimtab.connectors.pods;

import java.util.List;
import java.util.Optional;

/**
 * A workload as it runs now.
 *
 * @param wanted how many pods it should have
 * @param pods without those that have ended or are being deleted
 * @param mark that of the {@link Launch} that created it, if one did
 * @param edited whether it has been scaled or updated since it was created
 */
public record Replicas(int wanted, List<Replica> pods, Optional<String> mark, boolean edited) {
  /**
   * One pod.
   *
   * @param host empty while it waits for one
   * @param restarts of all its containers, since it was created
   */
  public record Replica(
      String name, String uid, Optional<String> host, boolean ready, int restarts) {}

  public List<Replica> on(String host) {
    return pods.stream().filter(pod -> pod.host().filter(host::equals).isPresent()).toList();
  }

  public long ready() {
    return pods.stream().filter(Replica::ready).count();
  }
}
