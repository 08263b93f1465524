import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.containers.Container;
import dev.trimtab.connectors.containers.Selection;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.tables.UsageFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Prints each model's error on the simulated pipeline, and on the usage files named. */
public final class ForecastErrors {
  private static final double TRAINING_SHARE = 0.7;
  private static final int STEPS = 2;
  private static final int ORIGIN_STRIDE = 7;

  public static void main(String[] files) throws IOException {
    System.out.println("| Trace | Model | MAE | RMSE | Training CPU (s) | Forecast (us) |");
    compare("simulated CPU", pipeline().stream().map(Usage::cpuCores).toList());
    for (String file : files) {
      Collection<Usage> trace = UsageFile.read(Path.of(file)).values();
      String name = Path.of(file).getFileName().toString();
      compare(name + " CPU", trace.stream().map(Usage::cpuCores).toList());
      compare(name + " memory", trace.stream().map(Usage::memoryBytes).toList());
    }
  }

  private static List<Usage> pipeline() throws IOException {
    var cluster = SimulatedCluster.open(Files.createTempDirectory("trimtab"), Scenario.generated());
    var selection = new Selection(Optional.of("pipeline"), Map.of());
    List<String> names = cluster.list(selection).stream().map(Container::name).toList();
    var history = cluster.history(names, Instant.EPOCH, cluster.now());
    return history.values().stream().flatMap(List::stream).toList();
  }

  private static void compare(String name, List<Series> series) {
    long first = series.stream().mapToLong(one -> one.time(0)).min().orElseThrow();
    long last = series.stream().mapToLong(one -> one.time(one.size() - 1)).max().orElseThrow();
    long split = first + (long) (TRAINING_SHARE * (last - first));
    List<Load> past = series.stream().map(one -> Load.of(one.before(split))).toList();
    Errors naive = backtest(Model.LAST.train(past, Budget.DEFAULT), series, split);
    for (Model model : Model.values()) {
      Duration start = cpuTime();
      Forecaster forecaster = model.train(past, Budget.DEFAULT);
      Duration training = cpuTime().minus(start);
      Errors errors = backtest(forecaster, series, split);
      System.out.printf(
          "| %s | %s | %.3f | %.3f | %.1f | %.1f |%n",
          name,
          model,
          errors.absolute() / naive.absolute(),
          Math.sqrt(errors.squared() / naive.squared()),
          training.toMillis() / 1e3,
          errors.microsEach());
    }
  }

  private record Errors(double absolute, double squared, double microsEach) {}

  private static Errors backtest(Forecaster forecaster, List<Series> series, long split) {
    double absolute = 0;
    double squared = 0;
    int forecasts = 0;
    long start = System.nanoTime();
    for (Series one : series) {
      int firstUnseen = Math.max(1, one.before(split).size());
      for (int next = firstUnseen; next + STEPS <= one.size(); next += ORIGIN_STRIDE) {
        double[] forecast = forecaster.forecast(Load.of(one.before(one.time(next))), STEPS);
        forecasts++;
        for (int step = 0; step < STEPS; step++) {
          double error = forecast[step] - one.value(next + step);
          absolute += Math.abs(error);
          squared += error * error;
        }
      }
    }
    return new Errors(absolute, squared, (System.nanoTime() - start) / 1e3 / forecasts);
  }

  private static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }
}
