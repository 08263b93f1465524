package dev.trimtab.connectors.openstack;

import static dev.trimtab.connectors.power.Given.require;
import static dev.trimtab.connectors.power.Given.text;

import dev.trimtab.connectors.calls.Addresses;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to log in to OpenStack: by a cloud of a clouds.yaml, or by an application credential.
 *
 * @param cloudsFile it and the secure.yaml beside it are read anew for each login
 * @param region this, {@code endpointType} and {@code caFile} win over the file's
 * @param endpointType public, internal or admin; public unless given
 * @param caFile PEM certificates to trust in place of Java's own
 * @param timeout for the cloud's silence during one request; ten seconds unless given
 */
public record OpenStackSettings(
    @Nullable String cloudsFile,
    @Nullable String cloud,
    @Nullable String authUrl,
    @Nullable String applicationCredentialId,
    @Nullable String applicationCredentialSecret,
    @Nullable String region,
    @Nullable String endpointType,
    @Nullable String caFile,
    Duration timeout) {
  /** A step must end before its job's lock of 30 s does. */
  private static final Duration LONGEST_TIMEOUT = Duration.ofSeconds(20);

  public OpenStackSettings(
      @Nullable String cloudsFile,
      @Nullable String cloud,
      @Nullable String authUrl,
      @Nullable String applicationCredentialId,
      @Nullable String applicationCredentialSecret,
      @Nullable String region,
      @Nullable String endpointType,
      @Nullable String caFile,
      @Nullable Duration timeout) {
    this.cloudsFile = text(cloudsFile);
    this.cloud = text(cloud);
    this.authUrl = text(authUrl);
    this.applicationCredentialId = text(applicationCredentialId);
    this.applicationCredentialSecret = text(applicationCredentialSecret);
    this.region = text(region);
    this.endpointType = text(endpointType);
    this.caFile = text(caFile);
    this.timeout = Objects.requireNonNullElse(timeout, Duration.ofSeconds(10));
    check();
  }

  public static OpenStackSettings of(Path cloudsFile, String cloud) {
    return new OpenStackSettings(
        cloudsFile.toString(), cloud, null, null, null, null, null, null, null);
  }

  /** It holds no secret. */
  @Override
  public String toString() {
    return authUrl != null ? authUrl : cloud + " in " + cloudsFile;
  }

  private void check() {
    long ofFile = count(cloudsFile, cloud);
    long ofCredential = count(authUrl, applicationCredentialId, applicationCredentialSecret);
    require(
        (ofFile == 2 && ofCredential == 0) || (ofFile == 0 && ofCredential == 3),
        "OpenStack takes one login: clouds-file and cloud, or else auth-url,"
            + " application-credential-id and application-credential-secret. Give all of one.");
    require(
        authUrl == null || Addresses.parse(authUrl).isPresent(),
        "The auth-url of OpenStack must be like https://keystone.example.org:5000/v3, with no"
            + " login, ? or #.");
    require(
        endpointType == null || Set.of("public", "internal", "admin").contains(endpointType),
        "The endpoint-type of OpenStack must be public, internal or admin, got " + endpointType);
    require(
        timeout.toMillis() >= 1 && timeout.compareTo(LONGEST_TIMEOUT) <= 0,
        "The timeout of OpenStack must be above zero and at most 20s, such as 10s.");
  }

  private static long count(@Nullable String... parts) {
    return Stream.of(parts).filter(Objects::nonNull).count();
  }
}
