package dev.trimtab.connectors.energy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A server on the loopback address, and site files that point to it. */
final class LocalServer implements AutoCloseable {
  static final String TOKEN = "s3cret/+token";

  final List<HttpExchange> requests = new CopyOnWriteArrayList<>();
  volatile HttpHandler handler = exchange -> reply(exchange, 404, "");

  private final HttpServer server;

  LocalServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.add(exchange);
          handler.handle(exchange);
        });
    server.start();
  }

  static void reply(HttpExchange exchange, int status, String body) throws IOException {
    try (exchange) {
      byte[] bytes = body.getBytes(UTF_8);
      exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** URL in the settings stands for this server, and the variable KEY holds the token. */
  SiteFile site(Path folder, String settings) throws IOException {
    String text = "servers: 1\nbusy-watts: 2\nsleep-watts: 1\n" + settings.replace("URL", url());
    return SiteFile.read(Files.writeString(folder.resolve("site.yml"), text), Map.of("KEY", TOKEN));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
