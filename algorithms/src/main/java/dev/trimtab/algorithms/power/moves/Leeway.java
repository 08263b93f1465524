package dev.trimtab.algorithms.power.moves;

import dev.trimtab.algorithms.power.model.Vm;
import java.util.Map;
import java.util.Optional;

/**
 * What the limits leave to a way of migrating.
 *
 * @param held by VM name, why it may not move now
 */
public record Leeway(int mostMoves, Map<String, String> held) {
  /** A sentence, if the VM has to stay where it is. */
  public Optional<String> whyStays(Vm vm) {
    return vm.whyFixed().or(() -> Optional.ofNullable(held.get(vm.name())));
  }
}
