package dev.trimtab.cli.remote;

import dev.trimtab.cli.Terminal;
import java.io.PrintWriter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What every client of a server has. */
abstract class RemoteCommand implements Runnable {
  @Mixin final Connection connection = new Connection();
  @Spec private CommandSpec spec = CommandSpec.create();

  final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  final void say(String line) {
    out().println(Terminal.printable(line));
    out().flush();
  }
}
