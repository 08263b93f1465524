package dev.trimtab.connectors.openstack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.trimtab.connectors.calls.SideBySide;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every service on one local port, with the replies that a test gives it. */
final class MockOpenStack implements AutoCloseable {
  static final String SECRET = "s3cr3t-pass";

  /** Closes the connection in place of a reply. */
  static final Reply HANG_UP = new Reply(0, "");

  private static final String TOKEN =
      """
      {'token': {'issued_at': '2020-01-01T00:00:00.000000Z', 'expires_at': '2020-01-01T01:00:00.000000Z',
        'project': {'id': 'p0', 'name': 'ops'}, 'catalog': [%s]}}\
      """;
  private static final String ENTRY =
      """
      {'type': '%1$s', 'endpoints': [{'interface': 'public', 'region_id': 'east', 'url': '%2$s/%1$s'},
        {'interface': 'internal', 'region_id': 'east', 'url': '%2$s/east/%1$s'},
        {'interface': 'internal', 'region_id': 'west', 'url': '%2$s/west/%1$s/'}]}\
      """;

  record Request(String path, String query, String token, String body) {}

  /** In the JSON, single quotes stand for double ones. */
  record Reply(int status, String json) {}

  private final HttpServer server;
  private final Map<String, Function<Request, Reply>> replies = new ConcurrentHashMap<>();
  private final List<Request> requests = new CopyOnWriteArrayList<>();
  private final AtomicInteger logins = new AtomicInteger();

  Instant now = Instant.parse("2026-03-08T12:00:00Z");

  MockOpenStack() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::answer);
    server.setExecutor(SideBySide.THREADS);
    server.start();
    String catalog =
        Stream.of("compute", "placement", "image", "network")
            .map(type -> ENTRY.formatted(type, url()))
            .collect(joining(","));
    on("/v3/auth/tokens", TOKEN.formatted(catalog));
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  OpenStackCloud cloud() {
    return cloud(new OpenStackSettings(null, null, url(), "id", SECRET, null, null, null, null));
  }

  OpenStackCloud cloud(OpenStackSettings settings) {
    return new OpenStackCloud(settings, () -> now, Duration.ofMillis(1));
  }

  void on(String path, String json) {
    on(path, new Reply(200, json));
  }

  /** In turn, and the last from then on. */
  void on(String path, Reply... turns) {
    AtomicInteger turn = new AtomicInteger();
    on(path, request -> turns[Math.min(turn.getAndIncrement(), turns.length - 1)]);
  }

  void on(String path, Function<Request, Reply> reply) {
    replies.put(path, reply);
  }

  List<Request> requests(String pathPrefix) {
    return requests.stream().filter(one -> one.path().startsWith(pathPrefix)).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      URI url = exchange.getRequestURI();
      Request request =
          new Request(
              url.getPath(),
              Objects.toString(url.getQuery(), ""),
              exchange.getRequestHeaders().getFirst("X-Auth-Token"),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      requests.add(request);
      Reply reply = replies.getOrDefault(url.getPath(), any -> new Reply(404, "{}")).apply(request);
      if (reply.equals(HANG_UP)) {
        return;
      }
      if (url.getPath().endsWith("/tokens")) {
        exchange.getResponseHeaders().set("X-Subject-Token", "token-" + logins.incrementAndGet());
      }
      exchange.getResponseHeaders().set("Location", url() + "/elsewhere");
      exchange.getResponseHeaders().set("Connection", "close");
      exchange.sendResponseHeaders(reply.status(), 0);
      exchange.getResponseBody().write(reply.json().replace('\'', '"').getBytes(UTF_8));
    }
  }
}
