package dev.trimtab.connectors.manifests;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.kubernetes.Ref;
import dev.trimtab.connectors.kubernetes.WorkloadKind;

/**
 * One vetted workload of a manifest.
 *
 * @param object exactly what is to be created
 */
public record NewWorkload(
    WorkloadKind kind,
    String namespace,
    String name,
    int replicas,
    JsonNode object,
    Disclosure disclosure) {

  /** A copy, so that nothing changes what was vetted. */
  @Override
  public JsonNode object() {
    return object.deepCopy();
  }

  public Ref ref() {
    return new Ref(namespace, kind.kind(), name);
  }

  /** Such as {@code shop/web}. */
  public String path() {
    return namespace + "/" + name;
  }
}
