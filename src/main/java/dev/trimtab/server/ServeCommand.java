package dev.trimtab.server;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code trimtab serve}. */
@Command(name = "serve", description = "Run the server until it is stopped.")
public final class ServeCommand implements Callable<Integer> {
  @Mixin private final ServerOptions options = new ServerOptions();
  @Spec private CommandSpec spec = CommandSpec.create();

  @Override
  public Integer call() throws InterruptedException {
    Server server = Server.start(new ServerSettings(options));
    PrintWriter out = spec.commandLine().getOut();
    server.printAddresses(out);
    if (Files.exists(server.passwordFile())) {
      out.println("The first logins are in " + server.passwordFile());
    }
    server.awaitStop();
    return ExitCode.OK;
  }
}
