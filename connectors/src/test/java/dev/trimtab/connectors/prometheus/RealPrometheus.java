package dev.trimtab.connectors.prometheus;

import dev.trimtab.connectors.calls.ServiceScript;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** A real Prometheus of its own on loopback. It needs {@code .ci/services/prometheus install}. */
public final class RealPrometheus implements AutoCloseable {
  private final Path folder;
  private final int port;

  private RealPrometheus(Path folder, int port) {
    this.folder = folder;
    this.port = port;
  }

  /** Flags are for the server, such as {@code --query.max-samples=1000}. */
  public static RealPrometheus start(Backfill backfill, String... flags) {
    try {
      RealPrometheus server =
          new RealPrometheus(Files.createTempDirectory("trimtab-prometheus"), freePort());
      try {
        Path file = server.folder.resolve("backfill.txt");
        backfill.write(file);
        server.run(Stream.concat(Stream.of("up", file.toString()), Stream.of(flags)).toList());
        Files.delete(file);
        return server;
      } catch (IOException | RuntimeException e) {
        server.close();
        throw e;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  public PrometheusSettings settings() {
    return PrometheusSettings.of(url());
  }

  @Override
  public void close() {
    try {
      run(List.of("down"));
      PathUtils.deleteDirectory(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void run(List<String> arguments) throws IOException {
    new ServiceScript("prometheus", folder, port).run(arguments);
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
