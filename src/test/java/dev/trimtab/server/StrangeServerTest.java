package dev.trimtab.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Client commands, when what listens on the port is not Trimtab. */
class StrangeServerTest {
  private static final InetSocketAddress FREE_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  @ParameterizedTest
  @CsvSource({
    "200, <html>, does not answer like Trimtab",
    "401, {}, does not answer like Trimtab",
    "404, null, does not answer like Trimtab",
    "302, moved, is not followed",
    "502, Bad gateway, try again later"
  })
  void anotherProgramGetsOneRequestAndNoPassword(int status, String body, String cause)
      throws IOException {
    List<Boolean> logins = new CopyOnWriteArrayList<>();
    HttpServer server = HttpServer.create(FREE_PORT, 0);
    server.createContext(
        "/",
        exchange -> {
          logins.add(exchange.getRequestHeaders().containsKey("Authorization"));
          exchange.getResponseHeaders().add("Location", "/elsewhere");
          exchange.sendResponseHeaders(status, 0);
          exchange.getResponseBody().write(body.getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    try {
      pause(server.getAddress().getPort()).failed(4, cause);
    } finally {
      server.stop(0);
    }

    assertThat(logins).containsExactly(false);
  }

  @Test
  void aPortThatNobodyListensOnIsNamed() throws IOException {
    try (Socket held = new Socket()) {
      held.bind(FREE_PORT);
      pause(held.getLocalPort()).failed(4, "127.0.0.1:" + held.getLocalPort());
    }
  }

  @Test
  void silenceEndsAtTheTimeOut() throws IOException {
    try (var silent = new ServerSocket()) {
      silent.bind(FREE_PORT);
      pause(silent.getLocalPort()).failed(4, "did not answer within 1 s");
    }
  }

  private static Ran pause(int port) {
    return Ran.trimtab("pause", "--server=http://127.0.0.1:" + port, "--user=a", "--timeout=1");
  }
}
