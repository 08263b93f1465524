package dev.trimtab.connectors.kubernetes;

/**
 * A kind of object, as the API's paths and RBAC's rules name it.
 *
 * @param group empty for the core group
 * @param subresource empty for the object itself
 */
public record ApiResource(String group, String version, String plural, String subresource) {
  public static final ApiResource PODS = of("", "v1", "pods");
  public static final ApiResource EVICTIONS = PODS.sub("eviction");
  public static final ApiResource POD_STATUS = PODS.sub("status");
  public static final ApiResource NODES = of("", "v1", "nodes");
  public static final ApiResource EVENTS = of("", "v1", "events");
  public static final ApiResource NAMESPACES = of("", "v1", "namespaces");
  public static final ApiResource LIMIT_RANGES = of("", "v1", "limitranges");
  public static final ApiResource QUOTAS = of("", "v1", "resourcequotas");
  public static final ApiResource DEPLOYMENTS = of("apps", "v1", "deployments");
  public static final ApiResource REPLICA_SETS = of("apps", "v1", "replicasets");
  public static final ApiResource STATEFUL_SETS = of("apps", "v1", "statefulsets");
  public static final ApiResource DAEMON_SETS = of("apps", "v1", "daemonsets");
  public static final ApiResource JOBS = of("batch", "v1", "jobs");
  public static final ApiResource CRON_JOBS = of("batch", "v1", "cronjobs");
  public static final ApiResource HPAS = of("autoscaling", "v2", "horizontalpodautoscalers");
  public static final ApiResource VPAS = of("autoscaling.k8s.io", "v1", "verticalpodautoscalers");
  public static final ApiResource POD_METRICS = of("metrics.k8s.io", "v1beta1", "pods");

  public static ApiResource of(String group, String version, String plural) {
    return new ApiResource(group, version, plural, "");
  }

  /** Such as {@code PODS.sub("resize")}. */
  public ApiResource sub(String name) {
    return new ApiResource(group, version, plural, name);
  }

  /** Such as {@code apps/v1}. */
  public String apiVersion() {
    return group.isEmpty() ? version : group + "/" + version;
  }

  /** As {@code kubectl create role --resource} takes it: {@code deployments.apps/scale}. */
  @Override
  public String toString() {
    return plural
        + (group.isEmpty() ? "" : "." + group)
        + (subresource.isEmpty() ? "" : "/" + subresource);
  }

  /** An empty namespace or name is left out. */
  String path(String namespace, String name) {
    return (group.isEmpty() ? "api/" : "apis/")
        + apiVersion()
        + (namespace.isEmpty() ? "" : "/namespaces" + segment(namespace))
        + segment(plural)
        + segment(name)
        + segment(subresource);
  }

  /** Whether an object can have this name. Any other text could lead to another path. */
  static boolean isName(String text) {
    return text.matches("[a-zA-Z0-9][\\w.:-]{0,252}");
  }

  private static String segment(String name) {
    if (!name.isEmpty() && !isName(name)) {
      throw new IllegalArgumentException("\"" + name + "\" is not a name in Kubernetes");
    }
    return name.isEmpty() ? "" : "/" + name;
  }
}
