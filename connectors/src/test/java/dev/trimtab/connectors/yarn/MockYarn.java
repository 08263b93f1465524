package dev.trimtab.connectors.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A ResourceManager on a local port, with the replies that a test gives it. */
final class MockYarn implements AutoCloseable {
  private static final String BASE = "/ws/v1/cluster";

  record Request(String method, String path, String query, String token, String body) {}

  private record Reply(int status, String json) {}

  final List<Request> requests = new CopyOnWriteArrayList<>();

  private final HttpServer server;
  private final Map<String, Reply> replies = new ConcurrentHashMap<>();
  private volatile Reply otherwise = new Reply(404, error("not found"));

  /** It is active, and has no node and no application. */
  MockYarn() {
    this(plainServer());
  }

  MockYarn(HttpServer server) {
    this.server = server;
    on("/info", 200, "{'clusterInfo':{'haState':'ACTIVE','hadoopVersion':'3.3.6'}}");
    on("/nodes", 200, "{'nodes':null}");
    on("/apps", 200, "{'apps':null}");
    server.createContext(BASE, this::answer);
    server.start();
  }

  static InetSocketAddress anyPort() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  }

  static String error(String message) {
    return "{'RemoteException':{'message':'%s'}}".formatted(message);
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** In the JSON, single quotes stand for double ones. */
  void on(String path, int status, String json) {
    replies.put(path, new Reply(status, json));
  }

  /** From now on it tells its state, and redirects all else. */
  void standBy() {
    replies.clear();
    on("/info", 200, "{'clusterInfo':{'haState':'STANDBY'}}");
    otherwise = new Reply(307, "This is standby RM.");
  }

  List<String> paths() {
    return requests.stream().map(Request::path).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath().substring(BASE.length());
    requests.add(
        new Request(
            exchange.getRequestMethod(),
            path,
            exchange.getRequestURI().getRawQuery(),
            exchange.getRequestHeaders().getFirst("X-Hadoop-Delegation-Token"),
            new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
    Reply reply = replies.getOrDefault(path, otherwise);
    byte[] body = reply.json().replace('\'', '"').getBytes(UTF_8);
    exchange.getResponseHeaders().add("Location", url() + BASE + "/elsewhere");
    exchange.sendResponseHeaders(reply.status(), body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  private static HttpServer plainServer() {
    try {
      return HttpServer.create(anyPort(), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
