package dev.trimtab.delegates.kinds.vms.migrating;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.delegates.loop.Bounds;
import java.time.Duration;

/** How VMs are migrated. application.yml explains each setting. */
public record MigrationPolicy(VmMethod method, Model model, Duration deadline) {
  public MigrationPolicy {
    Bounds.positive("deadline", deadline);
  }
}
