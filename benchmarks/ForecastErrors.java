import dev.trimtab.algorithms.forecast.Backtest;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.forecast.trace.TraceReplay;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.containers.Container;
import dev.trimtab.connectors.containers.Selection;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.tables.TraceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Prints each model's error, Pearson r, coverage and CPU time, for each argument: {@code simulated}
 * for the paper's load, or TRACE=COLUMN.
 */
public final class ForecastErrors {
  private static final double TRAINING_SHARE = 0.7;
  private static final int STEPS = 2;
  private static final int SERIES = 60;
  private static final int SAMPLES = 2880;

  public static void main(String[] traces) throws IOException {
    System.out.println("| Trace | Model | Error | Pearson r | Covered | CPU (s) |");
    for (String trace : traces) {
      String[] parts = trace.split("=");
      Path file = Path.of(parts[0]);
      List<Load> loads = trace.equals("simulated") ? pipeline() : column(file, parts[1]);
      String name = Path.of(trace).getFileName().toString();
      for (Model model : Model.values()) {
        measure(name, model.toString(), TraceReplay.of(model, STEPS), loads);
      }
      List<Load> alone = loads.stream().map(load -> Load.of(load.values())).toList();
      measure(name, "auto in a planner", new TraceReplay(Model.AUTO, STEPS, Budget.DEFAULT), alone);
    }
  }

  private static List<Load> pipeline() throws IOException {
    var cluster = SimulatedCluster.open(Files.createTempDirectory("trimtab"), Scenario.generated());
    List<Load> loads = new ArrayList<>();
    for (Container one : cluster.list(new Selection(Optional.of("pipeline"), Map.of()))) {
      var history = cluster.history(List.of(one.name()), Instant.EPOCH, cluster.now());
      for (Usage replica : history.get(one.name())) {
        loads.add(new Load(replica.cpuCores(), one.metadata()));
      }
    }
    return loads;
  }

  /** The end of the trace, for its first series by name, each with its next column beside it. */
  private static List<Load> column(Path file, String heading) {
    TraceFile trace = TraceFile.read(file, share -> {});
    int column = trace.columns().indexOf(heading);
    int next = (column + 1) % trace.columns().size();
    Series latest =
        trace.series().values().stream()
            .map(all -> all.get(column))
            .reduce((one, other) -> one.lastTime() >= other.lastTime() ? one : other)
            .orElseThrow();
    long start = latest.lastTime() - (SAMPLES - 1) * latest.period().orElseThrow();
    return trace.series().values().stream()
        .map(
            all ->
                new Load(
                    all.get(column).since(start),
                    Map.of(),
                    next == column ? List.of() : List.of(all.get(next).since(start))))
        .filter(load -> !load.values().isEmpty())
        .limit(SERIES)
        .toList();
  }

  private static void measure(String trace, String model, TraceReplay replay, List<Load> loads) {
    var times = loads.stream().flatMapToLong(load -> load.values().times()).summaryStatistics();
    long split = times.getMin() + (long) (TRAINING_SHARE * (times.getMax() - times.getMin()));
    Duration start = cpuTime();
    Backtest backtest = replay.run(loads, split, share -> {}).backtest();
    System.out.printf(
        "| %s | %s | %.3f | %.2f | %.1f%% | %.1f |%n",
        trace,
        model,
        backtest.error(),
        backtest.pearson(),
        100 * backtest.coverage(),
        cpuTime().minus(start).toMillis() / 1e3);
  }

  private static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
