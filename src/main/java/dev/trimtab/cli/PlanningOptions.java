package dev.trimtab.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.trimtab.algorithms.placement.search.Effort;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What {@code place} and {@code rebalance} share: how long they search, and what they write. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class PlanningOptions {
  private static final double MOST_SECONDS = 86_400;

  /** The launcher's own time, and Java's exit. */
  private static final Duration OUTSIDE_JAVA = Duration.ofMillis(80);

  /** With less, the search would do nothing, and a late plan is of more use than none. */
  private static final Duration SHORTEST_SEARCH = Duration.ofMillis(50);

  private static final long STEPS_FOR_A_CONTAINER = 5_000;
  private static final long FEWEST_STEPS = 500_000;
  private static final long MOST_STEPS = 10_000_000;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description =
          "How long the whole command takes. Default: a number of steps that suits the cluster,"
              + " so that the result repeats.")
  private @Nullable Double seconds;

  @Option(names = "--seed", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Mixin private OutputOptions output;

  private Duration reading = Duration.ZERO;

  void check() {
    if (seconds != null && !(seconds > 0 && seconds <= MOST_SECONDS)) {
      throw new Failure(
          Exit.BAD_INPUT, "--seconds must be above 0 and at most 86400, not " + seconds + ".");
    }
  }

  /** Checks the outputs' names before any search. */
  Outputs outputs(List<Path> inputs) {
    return output.claim(inputs);
  }

  /** Reads the input, and learns from the time how long this machine needs for one of its size. */
  <T> T read(Supplier<T> reader) {
    Duration began = age();
    T input = Progress.meanwhile("Reading", reader);
    reading = age().minus(began);
    return input;
  }

  /** For a method that does not search. */
  Effort seedOnly() {
    return new Effort.Steps(0, seed);
  }

  /**
   * Runs a search with the time that is left, or else with steps.
   *
   * @param movable how many containers it may choose a host for
   */
  <T> T search(int movable, Function<Effort, T> search) {
    if (seconds == null) {
      long steps = Math.max(FEWEST_STEPS, Math.min(MOST_STEPS, STEPS_FOR_A_CONTAINER * movable));
      return Progress.meanwhile("Planning", () -> search.apply(new Effort.Steps(steps, seed)));
    }
    Duration length = timeLeft(seconds);
    return Progress.during(
        "Planning",
        progress -> search.apply(new Effort.Time(length, seed, System::nanoTime, progress)));
  }

  /** What other work gives, unless the time is up first. */
  <T> Optional<T> await(CompletableFuture<T> work) {
    CompletableFuture<Optional<T>> result = work.thenApply(Optional::of);
    return Progress.meanwhile(
        "Comparing",
        seconds == null
            ? result::join
            : result.completeOnTimeout(Optional.empty(), timeLeft(seconds).toMillis(), MILLISECONDS)
                ::join);
  }

  /** Checking and writing a plan take about as long as reading its input, and so does a report. */
  private Duration timeLeft(double allowed) {
    Duration left =
        Duration.ofMillis(Math.round(1000 * allowed))
            .minus(OUTSIDE_JAVA)
            .minus(age())
            .minus(reading.multipliedBy(output.reports() ? 2 : 1));
    return left.compareTo(SHORTEST_SEARCH) > 0 ? left : SHORTEST_SEARCH;
  }

  private Duration age() {
    return ((Main) spec.root().userObject()).age();
  }

  /**
   * Writes the files that were asked for, prints the outcome and returns the exit code.
   *
   * @param plan drafts {@code --out}
   */
  int conclude(Outcome outcome, Outputs outputs, BiConsumer<Outputs, Path> plan) {
    output.publish(outputs, plan, outcome::writeReport);
    PrintWriter terminal = spec.commandLine().getOut();
    outcome.print(output.all, terminal);
    if (outcome.changes().size() > 0) {
      output.pointTo("plan", terminal);
    }
    return (outcome.refusals().isEmpty() ? Exit.DONE : Exit.NO_FEASIBLE_PLAN).code();
  }
}
