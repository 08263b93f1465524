package dev.trimtab.connectors.cloud;

import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Size;

/**
 * A template, as the cloud understands it.
 *
 * @param template with ids in place of names, so that what was approved is what is made
 */
public record Blueprint(VmTemplate template, Size size, Needs needs, Quota quota) {
  /** What the project may still take. Infinity means no limit. */
  public record Quota(double vms, double vcpus, double memoryBytes) {}
}
