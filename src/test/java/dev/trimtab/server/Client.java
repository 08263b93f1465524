package dev.trimtab.server;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.store.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;

/** Calls a server as one of its first logins, the way curl would. */
record Client(URI server, Optional<String> login) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  record Reply(int status, String text) {
    JsonNode json() {
      return Json.read(text, JsonNode.class);
    }

    String get(String field) {
      return json().path(field).asText();
    }
  }

  static Client as(String user, URI server, Path data) throws IOException {
    return new Client(
        server,
        Files.readAllLines(data.resolve("initial-passwords")).stream()
            .filter(line -> line.startsWith(user + "="))
            .map(line -> line.replaceFirst("=", ":"))
            .findFirst());
  }

  Reply get(String path) {
    return send("GET", path, "");
  }

  Reply post(String path, String json) {
    return send("POST", path, json);
  }

  /** In the JSON, single quotes stand for double ones. */
  Reply send(String method, String path, String json, String... header) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(server + path))
            .method(method, HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')))
            .header("Content-Type", "application/json");
    if (header.length > 0) {
      request.setHeader(header[0], header[1]);
    }
    login.ifPresent(
        secret ->
            request.header(
                "Authorization",
                "Basic "
                    + Base64.getEncoder().encodeToString(secret.getBytes(StandardCharsets.UTF_8))));
    HttpResponse<String> reply =
        HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    return new Reply(reply.statusCode(), reply.body());
  }

  Reply startRightSizing(String namespace, String businessKey) {
    return post(
        "/engine-rest/process-definition/key/right-size-containers/start",
        "{'businessKey':'%s','variables':{'cluster':{'value':'demo'},'model':{'value':'last'},'namespace':{'value':'%s'}}}"
            .formatted(businessKey, namespace));
  }

  /** The run once it is no longer running. */
  Reply settled(String businessKey) {
    return get("/api/runs?wait=90&until=waiting&businessKey=" + businessKey);
  }

  JsonNode task(String businessKey) {
    return get("/engine-rest/task?processInstanceBusinessKey=" + businessKey).json().path(0);
  }

  Reply answer(JsonNode task, String decision) {
    return post(
        "/engine-rest/task/" + task.path("id").asText() + "/complete",
        "{'variables':{'decision':{'value':'" + decision + "'}}}");
  }
}
