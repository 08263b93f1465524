package dev.trimtab.server;

import dev.trimtab.connectors.simulation.SimulatedCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One server with the shipped settings and the demo's cluster, for all tests that ask for it. */
final class RunningServer implements BeforeAllCallback {
  private static final Path DATA = Path.of("target", "server-test", UUID.randomUUID().toString());

  private static Server server;

  @Override
  public void beforeAll(ExtensionContext context) {
    if (server == null) {
      ServerOptions options = new ServerOptions();
      options.port = Optional.of(0);
      options.data = Optional.of(DATA);
      ServerSettings settings = new ServerSettings(options);
      settings.preset("demo.yml");
      settings.preset("lab.yml");
      server = Server.start(settings);
    }
  }

  static <T> T bean(Class<T> type) {
    return server.bean(type);
  }

  static Path data() {
    return DATA;
  }

  static URI address() {
    return server.address();
  }

  static Client as(String user) {
    try {
      return Client.as(user, address(), DATA);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Map<String, Integer> writes() {
    return SimulatedCluster.writeCounts(DATA.resolve("simulation/demo"));
  }
}
