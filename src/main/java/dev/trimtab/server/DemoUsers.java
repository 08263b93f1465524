package dev.trimtab.server;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.delegates.engine.security.Role;
import dev.trimtab.delegates.kinds.placement.Deploying;
import dev.trimtab.delegates.projects.ProjectFile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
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

  private record Profile(String id, String firstName, String lastName) {}

  private record Credentials(String password) {}

  private record Login(Profile profile, Credentials credentials) {}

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
    return startAs(Role.PIPELINE.user(), process, variables);
  }

  /** Returns the project's id. */
  String apply(String applicant, Map<String, String> fields) {
    return startAs(applicant, ProjectFile.PROCESS, Variable.texts(fields));
  }

  private String startAs(String user, String process, Map<String, Variable> variables) {
    return post(user, "/process-definition/key/" + process + "/start", variables)
        .orElseThrow()
        .path("id")
        .asText();
  }

  void cancel(String runId) {
    as(Role.PIPELINE.user())
        .delete()
        .uri(address.resolve("/api/runs/" + runId))
        .retrieve()
        .toBodilessEntity();
  }

  void approve(String instanceId) {
    answer(Role.APPROVER.user(), "processInstanceId=" + instanceId, Map.of("decision", "approve"));
  }

  /** Returns false if the user has no task that the query finds. */
  boolean answer(String user, String query, Map<String, String> values) {
    JsonNode task = get(user, "/task?" + query).path(0);
    if (task.isMissingNode()) {
      return false;
    }
    post(user, "/task/" + task.path("id").asText() + "/complete", Variable.texts(values));
    return true;
  }

  boolean exists(String user) {
    return !get(Role.ADMIN.user(), "/user?id=" + user).isEmpty();
  }

  /** Its random password joins the others, and so is printed with them. */
  void add(String user, String group) {
    String password = UUID.randomUUID().toString().replace("-", "");
    try {
      Files.write(passwordFile, List.of(user + "=" + password), StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw BadInputException.cannot("write", passwordFile, e);
    }
    RestClient admin = as(Role.ADMIN.user());
    admin
        .post()
        .uri("/user/create")
        .contentType(MediaType.APPLICATION_JSON)
        .body(new Login(new Profile(user, user, ""), new Credentials(password)))
        .retrieve()
        .toBodilessEntity();
    admin.put().uri("/group/{group}/members/{user}", group, user).retrieve().toBodilessEntity();
  }

  private JsonNode get(String user, String path) {
    return Objects.requireNonNull(as(user).get().uri(path).retrieve().body(JsonNode.class));
  }

  private Optional<JsonNode> post(String user, String path, Map<String, Variable> values) {
    return Optional.ofNullable(
        as(user)
            .post()
            .uri(path)
            .contentType(MediaType.APPLICATION_JSON)
            .body(new Variables(values))
            .retrieve()
            .body(JsonNode.class));
  }

  String password(Role role) {
    return password(role.user());
  }

  private String password(String user) {
    String prefix = user + "=";
    return logins().stream()
        .filter(line -> line.startsWith(prefix))
        .findFirst()
        .orElse(prefix)
        .substring(prefix.length());
  }

  private RestClient as(String user) {
    String password = password(user);
    return RestClient.builder()
        .baseUrl(address + "/engine-rest")
        .defaultHeaders(headers -> headers.setBasicAuth(user, password))
        .defaultStatusHandler(
            status -> status.isError(),
            (request, response) -> {
              throw new BadInputException(
                  "The demo could not act as %s (%s). If logins or the policy were changed, use a new --data folder."
                      .formatted(user, response.getStatusCode()));
            })
        .build();
  }
}
