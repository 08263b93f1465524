import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.power.assess.Assessor;
import dev.trimtab.algorithms.power.assess.Tolerance;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.tables.TraceFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.commons.math3.stat.descriptive.moment.Variance;

/**
 * Prints MAE and R² of the paper's models and the last value, one step ahead, on a trace of watts
 * that is split 7:3 in time, and how the tolerance does. Arguments: TRACE [MODEL...].
 */
public final class PowerForecasts {
  private static final double TRAINING_SHARE = 0.7;
  private static final List<Model> MODELS =
      List.of(Model.FOREST, Model.LINEAR, Model.RIDGE, Model.LASSO, Model.LAST);

  /** Forecasts beside what followed. */
  private static final class Errors {
    private final Variance actuals = new Variance(false);
    private double absolute;
    private double squared;

    void add(double forecast, double actual) {
      actuals.increment(actual);
      absolute += Math.abs(forecast - actual);
      squared += (forecast - actual) * (forecast - actual);
    }

    long count() {
      return actuals.getN();
    }

    double mae() {
      return absolute / count();
    }

    double r2() {
      return 1 - squared / count() / actuals.getResult();
    }
  }

  public static void main(String[] arguments) {
    TraceFile trace = TraceFile.read(Path.of(arguments[0]), share -> {});
    int column = trace.columns().indexOf("watts");
    List<Series> hosts = trace.series().values().stream().map(all -> all.get(column)).toList();
    var times = hosts.stream().flatMapToLong(Series::times).summaryStatistics();
    long split = times.getMin() + (long) (TRAINING_SHARE * (times.getMax() - times.getMin()));
    List<Load> past = hosts.stream().map(watts -> Load.of(watts.before(split))).toList();
    List<Model> named =
        Arrays.stream(arguments)
            .skip(1)
            .map(name -> Model.valueOf(name.toUpperCase(Locale.ROOT)))
            .toList();
    System.out.println(
        "| Model | Forecasts | MAE (W) | R² | R², median host | Trusted | MAE, trusted | Last"
            + " value's there | MAE, others | Last value's there |");
    for (Model model : named.isEmpty() ? MODELS : named) {
      Forecaster forecaster = model.train(past, Budget.DEFAULT);
      System.out.printf(
          "| %s | %s | %s |%n",
          model, oneStep(forecaster, hosts, split), tolerance(forecaster, hosts, split));
    }
  }

  private static String oneStep(Forecaster forecaster, List<Series> hosts, long split) {
    Errors all = new Errors();
    DescriptiveStatistics r2 = new DescriptiveStatistics();
    for (Series watts : hosts) {
      Errors own = new Errors();
      for (int next : tested(watts, split)) {
        double forecast = forecaster.forecast(Load.of(watts.before(watts.time(next))), 1)[0];
        all.add(forecast, watts.value(next));
        own.add(forecast, watts.value(next));
      }
      if (Double.isFinite(own.r2())) {
        r2.addValue(own.r2());
      }
    }
    return "%d | %.2f | %.4f | %.3f"
        .formatted(all.count(), all.mae(), all.r2(), r2.getPercentile(50));
  }

  private static String tolerance(Forecaster forecaster, List<Series> hosts, long split) {
    Map<Boolean, Errors> third = Map.of(true, new Errors(), false, new Errors());
    Map<Boolean, Errors> last = Map.of(true, new Errors(), false, new Errors());
    for (Series watts : hosts) {
      for (int next : tested(watts, split)) {
        Series known =
            watts.between(watts.time(next) - Assessor.HISTORY.toSeconds(), watts.time(next));
        Tolerance.of(known, forecaster)
            .ifPresent(
                tolerance -> {
                  third.get(tolerance.trusted()).add(tolerance.forecastWatts(), watts.value(next));
                  last.get(tolerance.trusted()).add(watts.value(next - 1), watts.value(next));
                });
      }
    }
    long trusted = third.get(true).count();
    return "%.1f%% | %.2f | %.2f | %.2f | %.2f"
        .formatted(
            100.0 * trusted / (trusted + third.get(false).count()),
            third.get(true).mae(),
            last.get(true).mae(),
            third.get(false).mae(),
            last.get(false).mae());
  }

  /** The samples after the split that do not follow a gap. */
  private static int[] tested(Series watts, long split) {
    long period = watts.period().orElseThrow();
    return IntStream.range(Math.max(1, watts.before(split).size()), watts.size())
        .filter(i -> 2 * (watts.time(i) - watts.time(i - 1)) < 3 * period)
        .toArray();
  }
}
