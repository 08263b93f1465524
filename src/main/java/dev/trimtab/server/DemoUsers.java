package dev.trimtab.server;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.engine.security.Role;
import dev.trimtab.delegates.kinds.placement.Deploying;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.springframework.http.MediaType;
import org.springframework.web.client.RestClient;

/** The demo's calls to its own server, with the same logins and checks as anyone's. */
final class DemoUsers {
  private record Variable(String value, String type, Map<String, String> valueInfo) {
    static Map<String, Variable> texts(Map<String, String> values) {
      return values.entrySet().stream()
          .collect(
              toMap(Map.Entry::getKey, one -> new Variable(one.getValue(), "String", Map.of())));
    }
  }

  private record Variables(Map<String, Variable> variables) {}

  private final URI address;
  private final Path passwordFile;

  DemoUsers(URI address, Path passwordFile) {
    this.address = address;
    this.passwordFile = passwordFile;
  }

  List<String> logins() {
    try {
      return Files.readAllLines(passwordFile);
    } catch (IOException e) {
      throw new BadInputException(
          passwordFile,
          "the demo needs it to log in. Use a new --data folder, or `trimtab serve`.");
    }
  }

  /** Returns the run's id. */
  String start(String process, Map<String, String> variables) {
    Map<String, String> all = new HashMap<>(variables);
    all.put("cluster", "demo");
    return startAsGiven(process, all);
  }

  String startAsGiven(String process, Map<String, String> variables) {
    return startWith(process, Variable.texts(variables));
  }

  String deploy(String fileName, byte[] manifest, Method method) {
    Map<String, Variable> all =
        new HashMap<>(Variable.texts(Map.of("cluster", "demo", "method", method.label())));
    String content = Base64.getEncoder().encodeToString(manifest);
    all.put(Deploying.MANIFEST, new Variable(content, "File", Map.of("filename", fileName)));
    return startWith(Deploying.NAME, all);
  }

  private String startWith(String process, Map<String, Variable> variables) {
    return post(Role.PIPELINE, "/process-definition/key/" + process + "/start", variables)
        .orElseThrow()
        .path("id")
        .asText();
  }

  void cancel(String runId) {
    as(Role.PIPELINE)
        .delete()
        .uri(address.resolve("/api/runs/" + runId))
        .retrieve()
        .toBodilessEntity();
  }

  void approve(String instanceId) {
    JsonNode tasks =
        as(Role.APPROVER)
            .get()
            .uri("/task?processInstanceId={id}", instanceId)
            .retrieve()
            .body(JsonNode.class);
    post(
        Role.APPROVER,
        "/task/" + Objects.requireNonNull(tasks).path(0).path("id").asText() + "/complete",
        Variable.texts(Map.of("decision", "approve")));
  }

  private Optional<JsonNode> post(Role role, String path, Map<String, Variable> values) {
    return Optional.ofNullable(
        as(role)
            .post()
            .uri(path)
            .contentType(MediaType.APPLICATION_JSON)
            .body(new Variables(values))
            .retrieve()
            .body(JsonNode.class));
  }

  String password(Role role) {
    String prefix = role.user() + "=";
    return logins().stream()
        .filter(line -> line.startsWith(prefix))
        .findFirst()
        .orElse(prefix)
        .substring(prefix.length());
  }

  private RestClient as(Role role) {
    String password = password(role);
    return RestClient.builder()
        .baseUrl(address + "/engine-rest")
        .defaultHeaders(headers -> headers.setBasicAuth(role.user(), password))
        .defaultStatusHandler(
            status -> status.isError(),
            (request, response) -> {
              throw new BadInputException(
                  "The demo could not act as %s (%s). If logins or the policy were changed, use a new --data folder."
                      .formatted(role.user(), response.getStatusCode()));
            })
        .build();
  }
}
