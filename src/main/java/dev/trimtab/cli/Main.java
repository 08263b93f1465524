package dev.trimtab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.server.DemoCommand;
import dev.trimtab.server.ServeCommand;
import java.io.PrintWriter;
import java.util.concurrent.CompletionException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code trimtab} command. */
@Command(
    name = "trimtab",
    description = "Tunes a computing cluster, and asks first.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      DemoCommand.class,
      ServeCommand.class,
      RightsizeCommand.class,
      ForecastCommand.class
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main() {}

  public static void main(String[] args) {
    // Looking for Groovy would open every jar on the class path.
    System.setProperty("picocli.disable.closures", "true");
    System.exit(
        run(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            args));
  }

  /** Runs a command and returns its exit code: 0 when done, 2 for bad input. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    try {
      return new CommandLine(new Main())
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setParameterExceptionHandler((problem, unused) -> explainUsage(problem))
          .setExecutionExceptionHandler(Main::explainInput)
          .execute(args);
    } catch (OutOfMemoryError e) {
      err.println(
          "trimtab: out of memory. Allow more, as in JAVA_OPTS=-Xmx8g, or split the input.");
      return ExitCode.USAGE;
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static int explainUsage(ParameterException problem) {
    CommandLine command = problem.getCommandLine();
    PrintWriter err = command.getErr();
    err.println("trimtab: " + problem.getMessage());
    UnmatchedArgumentException.printSuggestions(problem, err);
    if (command.getParent() == null) {
      command.usage(err);
    } else {
      err.println("See " + command.getCommandSpec().qualifiedName() + " --help.");
    }
    return ExitCode.USAGE;
  }

  private static int explainInput(Exception problem, CommandLine command, ParseResult unused)
      throws Exception {
    Throwable cause = problem instanceof CompletionException ? problem.getCause() : problem;
    if (!(cause instanceof BadInputException badInput)) {
      throw problem;
    }
    command.getErr().println("trimtab: " + badInput.getMessage());
    return ExitCode.USAGE;
  }
}
