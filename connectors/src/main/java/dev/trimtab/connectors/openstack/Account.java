package dev.trimtab.connectors.openstack;

import dev.trimtab.connectors.calls.Addresses;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who logs in, and where.
 *
 * @param options named as in clouds.yaml, with those of {@code auth} among them
 */
record Account(Map<String, String> options) {
  static Account of(OpenStackSettings settings) {
    Map<String, String> options = new HashMap<>();
    if (settings.cloudsFile() != null && settings.cloud() != null) {
      options.putAll(CloudsFile.read(Path.of(settings.cloudsFile()), settings.cloud()));
    }
    BiConsumer<String, @Nullable String> override =
        (name, value) -> options.compute(name, (same, old) -> value == null ? old : value);
    override.accept("auth_url", settings.authUrl());
    override.accept("application_credential_id", settings.applicationCredentialId());
    override.accept("application_credential_secret", settings.applicationCredentialSecret());
    override.accept("region_name", settings.region());
    override.accept("interface", settings.endpointType());
    override.accept("cacert", settings.caFile());
    return new Account(options);
  }

  URI keystone() {
    return Service.KEYSTONE.rootAt(address("auth_url").orElseThrow(() -> lacks("auth_url")));
  }

  Optional<URI> endpointOverride(Service service) {
    return address(service.type() + "_endpoint_override");
  }

  Optional<String> region() {
    return option("region_name");
  }

  String endpointType() {
    return option("interface", "endpoint_type").orElse("public").replace("URL", "");
  }

  Optional<String> caFile() {
    return option("cacert");
  }

  /** An application credential belongs to one project, and can act in no other. */
  boolean isBoundToProject() {
    return option("application_credential_secret").isPresent();
  }

  /** What Keystone takes for a token in this project, or else in the account's own. */
  Map<String, ?> request(Optional<String> projectId) {
    String type = option("auth_type").orElse("password");
    if (!type.matches("(v3)?password|v3applicationcredential")) {
      throw new ClusterUnavailableException(
          "The cloud's auth_type is %s. Trimtab takes password or v3applicationcredential."
              .formatted(type));
    }
    if (isBoundToProject()) {
      return Map.of("auth", Map.of("identity", identity("application_credential", credential())));
    }
    Map<String, Object> user = user();
    user.put(
        "password",
        option("password").orElseThrow(() -> lacks("password or application_credential_secret")));
    Object project =
        projectId
            .<Object>map(id -> Map.of("id", id))
            .orElseGet(() -> named("project", "project_name", "tenant_name"));
    return Map.of(
        "auth",
        Map.of(
            "identity",
            identity("password", Map.of("user", user)),
            "scope",
            Map.of("project", project)));
  }

  List<String> secrets() {
    return Stream.of("password", "application_credential_secret")
        .flatMap(name -> option(name).stream())
        .toList();
  }

  @Override
  public String toString() {
    return "an OpenStack account";
  }

  private static Map<String, ?> identity(String method, Object proof) {
    return Map.of("methods", List.of(method), method, proof);
  }

  private Map<String, ?> credential() {
    String secret = option("application_credential_secret").orElseThrow();
    Optional<String> id = option("application_credential_id");
    if (id.isPresent()) {
      return Map.of("id", id.get(), "secret", secret);
    }
    String name =
        option("application_credential_name").orElseThrow(() -> lacks("application_credential_id"));
    return Map.of("name", name, "user", user(), "secret", secret);
  }

  private Map<String, Object> user() {
    return new HashMap<>(named("user", "username"));
  }

  /** A user or a project: by its id, or by its name and domain. */
  private Map<String, ?> named(String kind, String... names) {
    Optional<String> id = option(kind + "_id");
    if (id.isPresent()) {
      return Map.of("id", id.get());
    }
    Map<String, String> domain =
        domain(kind + "_domain")
            .or(() -> domain("domain"))
            .or(() -> option("default_domain").map(one -> Map.of("id", one)))
            .orElse(Map.of("id", "default"));
    return Map.of("name", option(names).orElseThrow(() -> lacks(names[0])), "domain", domain);
  }

  private Optional<Map<String, String>> domain(String prefix) {
    return Stream.of("id", "name")
        .flatMap(by -> option(prefix + "_" + by).map(value -> Map.of(by, value)).stream())
        .findFirst();
  }

  private Optional<URI> address(String name) {
    return option(name)
        .map(
            text ->
                Addresses.parse(text)
                    .orElseThrow(
                        () ->
                            new ClusterUnavailableException(
                                "The cloud's %s must be like https://openstack.example.org:5000, with no login, ? or #."
                                    .formatted(name))));
  }

  private Optional<String> option(String... names) {
    return Stream.of(names)
        .map(name -> options.getOrDefault(name, ""))
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  private static ClusterUnavailableException lacks(String option) {
    return new ClusterUnavailableException(
        "The cloud has no %s. Add it under auth, in clouds.yaml or the secure.yaml beside it."
            .formatted(option));
  }
}
