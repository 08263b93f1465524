package dev.trimtab.server;

import dev.trimtab.connectors.kubernetes.RealKubernetes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One folder of examples/kubernetes, applied to the test cluster under names of its own.
 *
 * @param kubeconfig logs in as its service account
 */
public record ShippedAccount(String namespace, String suffix, Path kubeconfig) {
  private static final Map<String, ShippedAccount> APPLIED = new ConcurrentHashMap<>();

  /** The account of read-only, template, in-place, vpa, placement or shares. */
  public static ShippedAccount of(String variant) {
    return APPLIED.computeIfAbsent(variant, ShippedAccount::apply);
  }

  /** Grants it one of its folder's ClusterRoles in one namespace. */
  void bind(String role, String where) {
    Kubectl.run(
        "create",
        "rolebinding",
        role,
        "--namespace=" + where,
        "--clusterrole=" + role + suffix,
        "--serviceaccount=" + namespace + ":trimtab" + suffix);
  }

  private static ShippedAccount apply(String variant) {
    String suffix = "-" + UUID.randomUUID().toString().substring(0, 8);
    String namespace = "trimtab" + suffix + "-system";
    try {
      Path overlay = Files.createDirectories(Path.of("target", "accounts", variant + suffix));
      Files.writeString(
          overlay.resolve("kustomization.yaml"),
          "{resources: [../../../../examples/kubernetes/%s], namespace: %s, nameSuffix: '%s'}"
              .formatted(variant, namespace, suffix));
      RealKubernetes cluster = new RealKubernetes();
      Kubectl.run("apply", "-k", overlay.toString());
      return new ShippedAccount(
          namespace,
          suffix,
          cluster.kubeconfigOf(namespace, "trimtab" + suffix, overlay.toAbsolutePath()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
