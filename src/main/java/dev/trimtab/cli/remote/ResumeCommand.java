package dev.trimtab.cli.remote;

import picocli.CommandLine.Command;

/** {@code trimtab resume}. */
@Command(name = "resume", description = "End a server's pause.")
public final class ResumeCommand extends RemoteCommand {
  @Override
  public void run() {
    Session server = connection.open();
    server.requireSuccess(server.send("DELETE", "/api/pause"));
    say("The pause is off. Approved plans go on.");
  }
}
