import dev.trimtab.algorithms.power.assess.Assessor;
import dev.trimtab.algorithms.power.assess.CurveFit;
import dev.trimtab.algorithms.power.model.PowerCurve;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.tables.TraceFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * Prints how well each way of learning a host's curve foretells its watts after a lasting change of
 * load. Argument: a trace with the columns watts and cpu_utilization, from 0 to 1.
 */
public final class PowerCurves {
  /** A change is of at least 5% of the host, with three readings within 2% on either side. */
  private static final double LEAST_CHANGE = 0.05;

  private static final double CALM = 0.02;
  private static final int CALM_READINGS = 3;

  /** The past, and what followed. */
  private record Change(Series watts, Series load, double loadChange, double wattsChange) {}

  public static void main(String[] arguments) {
    TraceFile trace = TraceFile.read(Path.of(arguments[0]), share -> {});
    int watts = trace.columns().indexOf("watts");
    int load = trace.columns().indexOf("cpu_utilization");
    List<Change> changes =
        trace.series().values().stream()
            .flatMap(all -> changes(all.get(watts), all.get(load)))
            .toList();
    double usual =
        new Median()
            .evaluate(
                changes.stream()
                    .map(PowerCurves::learned)
                    .flatMapToDouble(OptionalDouble::stream)
                    .toArray());
    System.out.println(changes.size() + " changes");
    System.out.println("| Slope | Has one | MAE (W) | Median (W) | 99th percentile (W) |");
    print("Learned", changes, PowerCurves::learned, usual);
    print(
        "Least squares, last day",
        changes,
        change -> leastSquares(change, Duration.ofDays(1)),
        usual);
    print(
        "Least squares, 8 days", changes, change -> leastSquares(change, Assessor.HISTORY), usual);
    print("One for all hosts", changes, change -> OptionalDouble.of(usual), usual);
    print("Zero, as in ECPRF's targets", changes, change -> OptionalDouble.of(0), usual);
  }

  private static Stream<Change> changes(Series watts, Series load) {
    if (watts.size() != load.size()) {
      throw new IllegalArgumentException("Each row needs both watts and cpu_utilization");
    }
    int first = watts.before(watts.time(0) + Assessor.HISTORY.toSeconds()).size();
    return IntStream.range(first, watts.size() - CALM_READINGS)
        .filter(at -> Math.abs(load.value(at + 1) - load.value(at - 1)) >= LEAST_CHANGE)
        .filter(at -> isCalm(before(load, at)) && isCalm(after(load, at)))
        .mapToObj(
            at ->
                new Change(
                    watts.before(watts.time(at)),
                    load.before(load.time(at)),
                    after(load, at).mean() - before(load, at).mean(),
                    after(watts, at).mean() - before(watts, at).mean()));
  }

  private static Series before(Series series, int at) {
    return series.before(series.time(at)).last(CALM_READINGS);
  }

  private static Series after(Series series, int at) {
    return series.between(series.time(at + 1), series.time(at + CALM_READINGS) + 1);
  }

  private static boolean isCalm(Series load) {
    return load.peak() - StatUtils.min(load.values()) < CALM;
  }

  private static OptionalDouble learned(Change change) {
    return CurveFit.learn(change.watts(), change.load(), 1).stream()
        .mapToDouble(PowerCurve::wattsPerCore)
        .findAny();
  }

  private static OptionalDouble leastSquares(Change change, Duration span) {
    long start = change.watts().lastTime() - span.toSeconds();
    Series watts = change.watts().since(start);
    Series load = change.load().since(start);
    SimpleRegression line = new SimpleRegression();
    IntStream.range(0, watts.size()).forEach(i -> line.addData(load.value(i), watts.value(i)));
    return line.getSlope() > 0 ? OptionalDouble.of(line.getSlope()) : OptionalDouble.empty();
  }

  private static void print(
      String name, List<Change> changes, Function<Change, OptionalDouble> way, double fallback) {
    DescriptiveStatistics errors = new DescriptiveStatistics();
    int found = 0;
    for (Change change : changes) {
      OptionalDouble slope = way.apply(change);
      found += slope.isPresent() ? 1 : 0;
      errors.addValue(
          Math.abs(slope.orElse(fallback) * change.loadChange() - change.wattsChange()));
    }
    System.out.printf(
        "| %s | %.0f%% | %.1f | %.1f | %.0f |%n",
        name,
        100.0 * found / changes.size(),
        errors.getMean(),
        errors.getPercentile(50),
        errors.getPercentile(99));
  }
}
