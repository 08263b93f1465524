package dev.trimtab.cli.remote;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import dev.trimtab.cli.Exit;
import dev.trimtab.cli.Failure;
import dev.trimtab.cli.remote.Wire.Reply;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Calls to a Trimtab as one user. Whatever goes wrong becomes a {@link Failure}. */
final class Session {
  private static final String REFUSAL = "Refusal";
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .addModule(new Jdk8Module())
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  /** An error from Trimtab or the engine. The id is of the run that a start collided with. */
  record Problem(Optional<String> type, Optional<String> message, Optional<String> id) {
    boolean isTrimtabs() {
      return type.equals(Optional.of(REFUSAL));
    }
  }

  private final Wire wire;
  private final String user;
  private final Optional<String> login;

  private Session(Wire wire, String user, Optional<String> login) {
    this.wire = wire;
    this.user = user;
    this.login = login;
  }

  /** Knocks without a login first, so that a mistyped port gives no other program the password. */
  static Session open(Wire wire, String user, Supplier<String> password) {
    Session anonymous = new Session(wire, user, Optional.empty());
    Reply knock = anonymous.send("GET", "/api/pause");
    if (knock.status() != HTTP_UNAUTHORIZED || !problem(knock).isTrimtabs()) {
      throw anonymous.stranger(knock);
    }
    byte[] secret = (user + ":" + password.get()).getBytes(UTF_8);
    return new Session(
        wire, user, Optional.of("Basic " + Base64.getEncoder().encodeToString(secret)));
  }

  /** Text as one part of a path, or as the value of a parameter. */
  static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** The engine's body for starting a process or completing a task. */
  static ObjectNode withVariables(Map<String, String> values) {
    ObjectNode body = JSON.createObjectNode();
    ObjectNode variables = body.putObject("variables");
    values.forEach(
        (name, value) -> variables.putObject(name).put("value", value).put("type", "String"));
    return body;
  }

  static Problem problem(Reply reply) {
    return parsed(reply, Problem.class)
        .orElse(new Problem(Optional.empty(), Optional.empty(), Optional.empty()));
  }

  String user() {
    return user;
  }

  /** The value of the Authorization header. */
  String login() {
    return login.orElseThrow();
  }

  Session waitingLonger(Duration by) {
    return new Session(wire.waitingLonger(by), user, login);
  }

  <T> T get(String path, Class<T> type) {
    return read(send("GET", path), type);
  }

  Reply send(String method, String path) {
    return wire.send(method, path, login, Optional.empty());
  }

  Reply post(String path, ObjectNode body) {
    return wire.send("POST", path, login, Optional.of(body.toString()));
  }

  <T> T read(Reply reply, Class<T> type) {
    requireSuccess(reply);
    return parsed(reply, type).orElseThrow(() -> stranger(reply));
  }

  void requireSuccess(Reply reply) {
    if (reply.status() / 100 != 2) {
      throw failure(reply);
    }
  }

  private Failure failure(Reply reply) {
    if (reply.status() == HTTP_UNAUTHORIZED) {
      return new Failure(
          Exit.NOT_ALLOWED,
          "The password for %s is wrong, or the user is locked. A wrong password locks it for some seconds; ten lock it until an admin unlocks it."
              .formatted(user));
    }
    Problem problem = problem(reply);
    if (problem.message().isEmpty()) {
      return reply.status() == HTTP_BAD_REQUEST
          ? new Failure(Exit.BAD_INPUT, "The server could not read the request. Shorten its text.")
          : stranger(reply);
    }
    String message = problem.message().get();
    return switch (reply.status()) {
      case HTTP_BAD_REQUEST, HTTP_NOT_FOUND -> new Failure(Exit.BAD_INPUT, message);
      case HTTP_CONFLICT -> new Failure(Exit.CONFLICT, message);
      case HTTP_FORBIDDEN ->
          new Failure(
              Exit.NOT_ALLOWED,
              (problem.isTrimtabs() ? message : "The user " + user + " may not do this.")
                  + " Use another --user.");
      default -> new Failure(Exit.UNREACHABLE, "The server failed; see its log: " + message);
    };
  }

  private Failure stranger(Reply reply) {
    String explanation =
        switch (reply.status() / 100) {
          case 3 ->
              "%s redirects (HTTP %d), which is not followed. Give --server the final address.";
          case 5 -> "%s failed (HTTP %d). See the server's log, or try again later.";
          default -> "%s does not answer like Trimtab (HTTP %d). Check --server.";
        };
    return new Failure(Exit.UNREACHABLE, explanation.formatted(wire.address(), reply.status()));
  }

  private static <T> Optional<T> parsed(Reply reply, Class<T> type) {
    try {
      return Optional.ofNullable(JSON.readValue(reply.body(), type));
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }
}
