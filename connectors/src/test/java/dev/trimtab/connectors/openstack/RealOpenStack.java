package dev.trimtab.connectors.openstack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;

/**
 * The cloud of {@code .ci/services/openstack}, reached as its admin and apart from the connector.
 */
public final class RealOpenStack {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private RealOpenStack() {}

  /** Its clouds.yaml has the cloud "lab". */
  public static Path folder() {
    return Path.of(variable("TRIMTAB_OPENSTACK_DIR"));
  }

  public static String keystoneUrl() {
    return variable("TRIMTAB_KEYSTONE_URL");
  }

  public static JsonNode keystone(String method, String path, String json) {
    return call(method, keystoneUrl() + path, json);
  }

  /** In the JSON, single quotes stand for double ones. */
  public static JsonNode nova(String method, String path, String json) {
    return call(method, variable("TRIMTAB_NOVA_URL") + path, json);
  }

  public static JsonNode placement(String method, String path, String json) {
    return call(method, variable("TRIMTAB_PLACEMENT_URL") + path, json);
  }

  public static void setProperty(String vm, String key, String value) {
    nova("POST", "/servers/" + vm + "/metadata", "{'metadata':{'%s':'%s'}}".formatted(key, value));
  }

  private static JsonNode call(String method, String url, String json) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url))
            .method(method, HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')))
            .header("Content-Type", "application/json")
            .header("OpenStack-API-Version", "compute 2.74, placement 1.29")
            .header("X-Auth-Token", variable("TRIMTAB_OPENSTACK_TOKEN"))
            .timeout(Duration.ofMinutes(1))
            .build();
    HttpResponse<String> reply =
        HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    assertThat(reply.statusCode()).as("%s %s: %s", method, url, reply.body()).isBetween(200, 204);
    try {
      return Json.MAPPER.readTree(reply.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String variable(String name) {
    return Objects.requireNonNull(
        System.getenv(name),
        name + " is not set: run .ci/services/openstack up, and eval what it prints");
  }
}
