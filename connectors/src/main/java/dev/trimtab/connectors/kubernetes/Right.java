package dev.trimtab.connectors.kubernetes;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** One verb on one resource, as RBAC grants it. */
public record Right(String verb, ApiResource resource) {
  private static final ApiResource REVIEWS =
      ApiResource.of("authorization.k8s.io", "v1", "selfsubjectaccessreviews");

  /** Asks the server whether the login has it in this namespace, or in all if that is empty. */
  public boolean isGranted(KubernetesApi api, String namespace) {
    return isGranted(api, namespace, "");
  }

  /** The same for the objects of one name, or for all if that is empty. */
  public boolean isGranted(KubernetesApi api, String namespace, String name) {
    ObjectNode review = Fields.JSON.createObjectNode();
    review.put("apiVersion", REVIEWS.apiVersion()).put("kind", "SelfSubjectAccessReview");
    review
        .putObject("spec")
        .putObject("resourceAttributes")
        .put("verb", verb)
        .put("group", resource.group())
        .put("resource", resource.plural())
        .put("subresource", resource.subresource())
        .put("name", name)
        .put("namespace", namespace);
    return api.create(REVIEWS, "", review).at("/status/allowed").asBoolean();
  }

  /** Such as {@code patch deployments.apps}. */
  @Override
  public String toString() {
    return verb + " " + resource;
  }
}
