package dev.trimtab.server;

import dev.trimtab.delegates.engine.Clusters;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** A server whose cluster is slow to confirm writes, so that a test can kill it in between. */
public final class SlowWritingServer {
  private SlowWritingServer() {}

  /** Takes the data folder and the delay, and prints its address. */
  public static void main(String[] args) throws InterruptedException {
    ServerOptions options = new ServerOptions();
    options.data = Optional.of(Path.of(args[0]));
    options.port = Optional.of(0);
    ServerSettings settings = new ServerSettings(options);
    settings.preset("demo.yml");
    Server server = Server.start(settings);
    server
        .bean(Clusters.class)
        .simulated()
        .get("demo")
        .faults()
        .delayWrites(Duration.ZERO, Duration.parse(args[1]));
    System.out.println(server.address());
    server.awaitStop();
  }
}
