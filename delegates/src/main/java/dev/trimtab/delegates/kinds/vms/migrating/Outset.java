package dev.trimtab.delegates.kinds.vms.migrating;

import dev.trimtab.connectors.store.Json;
import java.util.Optional;

/**
 * A migration's baseline.
 *
 * @param lastMigration the id of the VM's newest record until then; only later ones tell of this
 * @param watts the {@link Wattmeter}'s baseline of both hosts
 */
record Outset(long lastMigration, String watts) {
  static Optional<Outset> in(Optional<String> baseline) {
    return baseline.map(json -> Json.read(json, Outset.class));
  }
}
