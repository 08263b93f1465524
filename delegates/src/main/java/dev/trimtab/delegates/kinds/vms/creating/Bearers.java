package dev.trimtab.delegates.kinds.vms.creating;

import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.cloud.Server.State;
import dev.trimtab.connectors.cloud.VmCloud;
import dev.trimtab.delegates.loop.Impasse;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The VMs that bear one action's key, the oldest first. There are two only if a request landed long
 * after it was given up for lost.
 */
record Bearers(VmCloud cloud, List<Server> all) {
  static Bearers of(NewVm vm, VmCloud cloud) {
    return new Bearers(cloud, cloud.created(vm.recipe().pinned(), vm.key()));
  }

  /** The oldest that is not on its way out. */
  Optional<Server> kept() {
    return staying().findFirst();
  }

  /** A double fails no action, but someone has to hear of one that will not go. */
  void deleteDoubles() {
    for (Server extra : staying().skip(1).toList()) {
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
    return all.stream().filter(server -> server.state() != State.DELETING);
  }
}
