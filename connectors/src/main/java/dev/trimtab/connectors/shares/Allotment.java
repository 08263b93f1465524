package dev.trimtab.connectors.shares;

import dev.trimtab.algorithms.rightsizing.Resources;
import java.util.Optional;

/**
 * A namespace and its quota.
 *
 * @param project empty unless Trimtab made the namespace
 * @param quota without one, nothing limits the namespace
 * @param enforced whether new pods are held to this quota yet
 * @param requested by its pods, together
 */
public record Allotment(
    String namespace,
    Optional<String> project,
    Optional<Resources> quota,
    boolean enforced,
    Resources requested) {

  public boolean belongsTo(String projectId) {
    return project.filter(projectId::equals).isPresent();
  }

  public boolean has(Resources amount) {
    return quota.filter(amount::equals).isPresent();
  }
}
