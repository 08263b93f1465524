package dev.trimtab.delegates.kinds.vms.creating;

import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Json;
import java.util.List;

/**
 * Whether a VM that was asked for exists.
 *
 * @param key tells the VM that this action made from every other, whatever their names
 * @param watts what it is expected to add to its host
 */
public record NewVm(
    boolean exists, String key, String name, String host, double watts, Recipe recipe) {
  private static final String ON = "on ";

  static NewVm after(JournalEntry entry) {
    return Json.read(entry.action().afterJson(), NewVm.class);
  }

  /** The inverse of {@link #toString}, for one that exists. */
  static String hostIn(String text) {
    return text.startsWith(ON) ? text.substring(ON.length()) : "";
  }

  NewVm absent() {
    return new NewVm(false, key, name, host, watts, recipe);
  }

  /** What coming to this state frees. */
  List<Saving> savings() {
    return List.of(
        new Saving(
            "power",
            exists ? -watts : watts,
            "W",
            "the watts before the plan",
            Saving.Basis.MODELLED));
  }

  @Override
  public String toString() {
    return exists ? ON + host : "absent";
  }
}
