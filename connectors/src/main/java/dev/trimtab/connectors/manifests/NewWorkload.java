package dev.trimtab.connectors.manifests;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.Footprint;
import dev.trimtab.connectors.kubernetes.Ref;
import dev.trimtab.connectors.kubernetes.Workload;
import dev.trimtab.connectors.kubernetes.WorkloadKind;
import java.util.Optional;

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

  /** What one pod asks for, before any cluster's defaults. */
  public Resources requests() {
    return Footprint.requests(object.at(kind.templatePath())).cpuAndMemory();
  }

  /** The application that its pods' labels name, if they do. */
  public Optional<String> application() {
    return Workload.application(Fields.labels(object.at(kind.templatePath())));
  }

  public Ref ref() {
    return new Ref(namespace, kind.kind(), name);
  }

  /** Such as {@code shop/web}. */
  public String path() {
    return namespace + "/" + name;
  }
}
