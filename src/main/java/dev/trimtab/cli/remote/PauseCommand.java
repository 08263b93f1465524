package dev.trimtab.cli.remote;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code trimtab pause}. */
@Command(name = "pause", description = "Stop a server from changing any cluster.")
public final class PauseCommand extends RemoteCommand {
  @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for those who wait.")
  private String reason = "";

  @Override
  public void run() {
    Session server = connection.open();
    server.requireSuccess(server.send("PUT", "/api/pause?reason=" + Session.encoded(reason)));
    say("Paused. No action starts until `trimtab resume`.");
  }
}
