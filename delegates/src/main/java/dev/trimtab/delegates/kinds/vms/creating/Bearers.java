package dev.trimtab.delegates.kinds.vms.creating;

import static java.util.stream.Collectors.joining;

import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.cloud.Server.State;
import dev.trimtab.connectors.cloud.VmCloud;
import dev.trimtab.delegates.loop.Impasse;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The VMs that bear one action's key, the oldest first. There are two only if a request landed long
 * after it was given up for lost.
 */
record Bearers(VmCloud cloud, List<Server> all) {
  private static final Comparator<Server> BEST_FIRST =
      Comparator.comparingInt(one -> one.launched() ? 0 : one.state() == State.ERROR ? 2 : 1);

  static Bearers of(NewVm vm, VmCloud cloud) {
    return new Bearers(cloud, cloud.created(vm.recipe().pinned(), vm.key()));
  }

  /** The oldest that has come up, or else the one that is most likely to. */
  Optional<Server> kept() {
    return staying().findFirst();
  }

  boolean mayHoldData() {
    return staying().anyMatch(Server::launched);
  }

  /** A sentence, after a space, on each double that has come up. */
  String doublesInWords() {
    return staying()
        .skip(1)
        .filter(Server::launched)
        .map(Server::id)
        .map(" Its double %s came up too, and is kept. Delete it unless it is in use."::formatted)
        .collect(joining());
  }

  /** Only those that never came up. Someone has to hear of one that will not go. */
  void deleteDoubles() {
    for (Server extra : staying().skip(1).filter(server -> !server.launched()).toList()) {
      try {
        cloud.delete(extra.id());
      } catch (CloudRefusal refusal) {
        throw new Impasse(
            "The VM %s is a double, and could not be deleted. %s Delete it, then retry this step."
                .formatted(extra.id(), refusal.getMessage()));
      }
    }
  }

  void deleteAll() {
    staying().forEach(server -> cloud.delete(server.id()));
  }

  private Stream<Server> staying() {
    return all.stream().filter(server -> server.state() != State.DELETING).sorted(BEST_FIRST);
  }
}
