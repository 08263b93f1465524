package dev.trimtab.connectors.pods;

/**
 * What owns pods and replaces them.
 *
 * @param kind such as Deployment or StatefulSet; Pod for a pod that nothing owns
 */
public record Workload(String namespace, String kind, String name) {
  /** Such as shop/web, as right-sizing names it too. */
  public String path() {
    return namespace + "/" + name;
  }
}
