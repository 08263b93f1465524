package dev.trimtab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trimtab.algorithms.dispatch.DispatchMethod;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.planning.GreenMethod;
import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.algorithms.rightsizing.Method;
import dev.trimtab.algorithms.rightsizing.Mode;
import dev.trimtab.cli.remote.PauseCommand;
import dev.trimtab.cli.remote.PlansCommand;
import dev.trimtab.cli.remote.ResumeCommand;
import dev.trimtab.cli.remote.StartCommand;
import dev.trimtab.cli.remote.WorkerCommand;
import dev.trimtab.connectors.calls.Proxies;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.server.CheckCommand;
import dev.trimtab.server.DemoCommand;
import dev.trimtab.server.ServeCommand;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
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
      CheckCommand.class,
      StartCommand.class,
      PlansCommand.class,
      PauseCommand.class,
      ResumeCommand.class,
      WorkerCommand.class,
      RightsizeCommand.class,
      ForecastCommand.class,
      CalibrateCommand.class,
      PlaceCommand.class,
      RebalanceCommand.class,
      MigrateCommand.class,
      DispatchCommand.class,
      GreenCommand.class
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private final Supplier<Duration> age;

  private Main(Supplier<Duration> age) {
    this.age = age;
  }

  public static void main(String[] args) {
    Proxies.allowLogins();
    // Looking for Groovy would open every jar on the class path.
    System.setProperty("picocli.disable.closures", "true");
    if (args.length > 0 && args[0].equals("rightsize")) {
      // It has no log file, and libraries would write between the lines of its table.
      System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
      System.setProperty("slf4j.internal.verbosity", "WARN");
    }
    System.exit(
        run(
            new Main(() -> Duration.ofMillis(ManagementFactory.getRuntimeMXBean().getUptime())),
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            args));
  }

  /** Runs a command and returns its {@link Exit} code. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    long began = System.nanoTime();
    return run(new Main(() -> Duration.ofNanos(System.nanoTime() - began)), out, err, args);
  }

  /** How long the command has run. In a process of its own, that includes Java's start. */
  Duration age() {
    return age.get();
  }

  private static int run(Main main, PrintWriter out, PrintWriter err, String... args) {
    try {
      return new CommandLine(main)
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .registerConverter(Model.class, new Choices<>(List.of(Model.values())))
          .registerConverter(Mode.class, new Choices<>(List.of(Mode.values())))
          .registerConverter(Method.class, new Choices<>(List.of(Method.values())))
          .registerConverter(VmMethod.class, new Choices<>(List.of(VmMethod.values())))
          .registerConverter(Goal.class, new Choices<>(List.of(Goal.values())))
          .registerConverter(GreenMethod.class, new Choices<>(List.of(GreenMethod.values())))
          .registerConverter(DispatchMethod.class, new Choices<>(List.of(DispatchMethod.values())))
          .registerConverter(PlanState.class, new Choices<>(List.of(PlanState.values())))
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
    if (!command.getSubcommands().isEmpty()) {
      command.usage(err);
    } else {
      err.println("See " + command.getCommandSpec().qualifiedName() + " --help.");
    }
    return ExitCode.USAGE;
  }

  private static int explainInput(Exception problem, CommandLine command, ParseResult unused)
      throws Exception {
    if (problem instanceof Failure failure) {
      command.getErr().println("trimtab: " + failure.getMessage());
      return failure.exit().code();
    }
    Throwable cause = problem instanceof CompletionException ? problem.getCause() : problem;
    if (!(cause instanceof BadInputException || cause instanceof ClusterUnavailableException)) {
      throw problem;
    }
    command.getErr().println("trimtab: " + cause.getMessage());
    return ExitCode.USAGE;
  }
}
