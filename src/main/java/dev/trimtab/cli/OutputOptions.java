package dev.trimtab.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How much of a plan is printed, and which files it goes to. */
final class OutputOptions {
  @Option(names = "--all", description = "Print every row, not only the first few.")
  boolean all;

  @Option(names = "--out", paramLabel = "FILE", description = "Write CSV, or JSON to a .json file.")
  private @Nullable Path out;

  @Option(names = "--report", paramLabel = "FILE", description = "Write an HTML page with charts.")
  private @Nullable Path report;

  boolean reports() {
    return report != null;
  }

  /** Checks the outputs' names before any search. */
  Outputs claim(List<Path> inputs) {
    var outputs = new Outputs(inputs);
    Outputs.given(out, report).forEach(outputs::claim);
    return outputs;
  }

  /**
   * Writes the files that were asked for.
   *
   * @param plan drafts {@code --out}
   */
  void publish(Outputs outputs, BiConsumer<Outputs, Path> plan, Outputs.Content page) {
    if (out != null) {
      plan.accept(outputs, out);
    }
    if (report != null) {
      outputs.draft(report, page);
    }
    outputs.publish();
  }

  /** Says where something such as "plan" went, or how to keep it. */
  void pointTo(String what, PrintWriter terminal) {
    terminal.println(
        out == null
            ? "To keep the %s, add --out FILE.".formatted(what)
            : Terminal.printable("The %s is in %s.".formatted(what, out)));
  }
}
