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
import dev.trimtab.connectors.tables.MetadataFile;
import dev.trimtab.connectors.tables.UsageFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Prints the error in a workload's first samples, with and without grouping: on the simulated
 * pipeline, and on each argument of the form USAGE or USAGE=METADATA.
 */
public final class GroupingGains {
  private static final double TRAINING_SHARE = 0.7;
  private static final int STEPS = 2;
  private static final int STARTS = 6000;
  private static final int[] AGES = {1, 2, 3, 6, 12, 60};

  public static void main(String[] traces) throws IOException {
    System.out.print("| Trace | Model |");
    IntStream.of(AGES).forEach(age -> System.out.printf(" %d |", age));
    System.out.println();
    comparePipeline();
    for (String trace : traces) {
      String[] files = trace.split("=");
      compareTrace(
          Path.of(files[0]), files.length > 1 ? MetadataFile.read(Path.of(files[1])) : Map.of());
    }
  }

  /** The new work is a fresh replica of each container. */
  private static void comparePipeline() throws IOException {
    var cluster = SimulatedCluster.open(Files.createTempDirectory("trimtab"), Scenario.generated());
    List<Load> loads = new ArrayList<>();
    for (Container one : cluster.list(new Selection(Optional.of("pipeline"), Map.of()))) {
      for (Usage replica :
          cluster.history(List.of(one.name()), Instant.EPOCH, cluster.now()).get(one.name())) {
        loads.add(new Load(replica.cpuCores(), one.metadata()));
      }
    }
    compare("simulated", loads, loads);
  }

  /** The new work is every second series, which training never sees. */
  private static void compareTrace(Path file, Map<String, Map<String, String>> metadata) {
    List<Load> known = new ArrayList<>();
    List<Load> unseen = new ArrayList<>();
    UsageFile.read(file)
        .forEach(
            (name, usage) ->
                (known.size() == unseen.size() ? known : unseen)
                    .add(new Load(usage.cpuCores(), metadata.getOrDefault(name, Map.of()))));
    compare(file.getFileName().toString(), known, unseen);
  }

  private static void compare(String trace, List<Load> known, List<Load> newWork) {
    var times = known.stream().flatMapToLong(load -> load.values().times()).summaryStatistics();
    long split = times.getMin() + (long) (TRAINING_SHARE * (times.getMax() - times.getMin()));
    List<Load> past = known.stream().map(load -> load.before(split)).toList();
    List<Load> later =
        newWork.stream()
            .map(load -> new Load(load.values().since(split), load.metadata()))
            .filter(load -> load.values().size() > AGES[AGES.length - 1] + STEPS)
            .toList();
    row(trace, "emd-lstm", Model.EMD_LSTM.train(past, Budget.DEFAULT), later);
    row(trace, "grouped, no metadata", grouped(bare(past)), bare(later));
    if (past.stream().anyMatch(load -> !load.metadata().isEmpty())) {
      row(trace, "grouped", grouped(past), later);
    }
  }

  private static Forecaster grouped(List<Load> past) {
    return Model.GROUPED_EMD_LSTM.train(past, Budget.DEFAULT);
  }

  private static List<Load> bare(List<Load> loads) {
    return loads.stream().map(load -> Load.of(load.values())).toList();
  }

  private static void row(String trace, String model, Forecaster forecaster, List<Load> loads) {
    System.out.printf("| %s | %s |", trace, model);
    for (int age : AGES) {
      double[] ratios =
          loads.stream()
              .mapToDouble(load -> errorRatio(forecaster, load, age, STARTS / loads.size() + 1))
              .filter(Double::isFinite)
              .toArray();
      System.out.printf(" %.2f |", Arrays.stream(ratios).average().orElse(Double.NaN));
    }
    System.out.println();
  }

  /** Against the last value's error, when only so many samples before each origin are known. */
  private static double errorRatio(Forecaster forecaster, Load load, int age, int starts) {
    Series values = load.values();
    double error = 0;
    double naive = 0;
    int first = AGES[AGES.length - 1] - 1;
    for (int origin : new Random(1).ints(starts, first, values.size() - STEPS).toArray()) {
      Load young = new Load(load.upTo(origin).values().last(age), load.metadata());
      double[] forecast = forecaster.forecast(young, STEPS);
      for (int step = 0; step < STEPS; step++) {
        error += Math.abs(forecast[step] - values.value(origin + 1 + step));
        naive += Math.abs(values.value(origin) - values.value(origin + 1 + step));
      }
    }
    return error / naive;
  }
}
