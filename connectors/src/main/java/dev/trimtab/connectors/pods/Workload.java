package dev.trimtab.connectors.pods;

import dev.trimtab.connectors.manifests.NewWorkload;

/**
 * What owns pods and replaces them.
 *
 * @param kind such as Deployment or StatefulSet; Pod for a pod that nothing owns
 */
public record Workload(String namespace, String kind, String name) {
  public static Workload of(NewWorkload one) {
    return new Workload(one.namespace(), one.kind().kind(), one.name());
  }

  /** Such as shop/web, as right-sizing names it too. */
  public String path() {
    return namespace + "/" + name;
  }
}
