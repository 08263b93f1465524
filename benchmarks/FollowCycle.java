import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.rightsizing.Advice;
import dev.trimtab.algorithms.rightsizing.Mode;
import dev.trimtab.algorithms.rightsizing.Prices;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.RightSizer;
import dev.trimtab.algorithms.rightsizing.SizingPolicy;
import dev.trimtab.algorithms.rightsizing.SizingSnapshot;
import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.rightsizing.Workload;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Times one plan in follow mode, with a trained model, for 1,000 and 10,000 containers. */
public final class FollowCycle {
  private static final SizingPolicy POLICY = SizingPolicy.DEFAULT.withMode(Mode.FOLLOW);
  private static final Instant NOW = Instant.parse("2025-03-10T09:00:00Z");
  private static final Duration PERIOD = Mode.FOLLOW.cadence();
  private static final Resources TOO_SMALL = new Resources(1, Resources.MIB);
  private static final int RUNS = 9;

  public static void main(String[] arguments) {
    List<Workload> all = IntStream.range(0, 10_000).mapToObj(FollowCycle::container).toList();
    RightSizer planner = trainedOn(all.subList(0, 200));
    Map<String, Resources> earlier =
        planner.advise(new SizingSnapshot(NOW.minus(PERIOD), all), Budget.DEFAULT).advice().stream()
            .collect(Collectors.toMap(Advice::workload, Advice::advised));

    System.out.println("| Requests | 1,000 containers | 10,000 containers | Ratio |");
    report("As the last cycle left them", planner, requesting(all, earlier::get));
    report("All too small", planner, requesting(all, name -> TOO_SMALL));
  }

  private static RightSizer trainedOn(List<Workload> sample) {
    RightSizer planner = new RightSizer(POLICY, Prices.NONE);
    Model model = POLICY.model();
    var loads = planner.trainingLoads(new SizingSnapshot(NOW, sample), model);
    return planner.using(Map.of(model, model.train(loads, Budget.DEFAULT)));
  }

  /** The sizes take turns, so that neither has the warmer compiler. */
  private static void report(String label, RightSizer planner, List<Workload> all) {
    double[] few = new double[RUNS];
    double[] many = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      few[run] = secondsForAPlan(planner, all, 10);
      many[run] = secondsForAPlan(planner, all, 1);
    }
    System.out.printf(
        "| %s | %.3f s | %.2f s | %.1f |%n",
        label, median(few), median(many), median(many) / median(few));
  }

  /** Small plans cover all containers too, and so bear their share of cache misses and garbage. */
  private static double secondsForAPlan(RightSizer planner, List<Workload> all, int plans) {
    Limits limits = new Limits(POLICY.limits(LimitPolicy.DEFAULT), NOW, List.of());
    int size = all.size() / plans;
    long start = System.nanoTime();
    for (int first = 0; first < all.size(); first += size) {
      var snapshot = new SizingSnapshot(NOW, all.subList(first, first + size));
      planner.plan(snapshot, limits, Budget.DEFAULT);
    }
    return (System.nanoTime() - start) / 1e9 / plans;
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }

  private static List<Workload> requesting(List<Workload> all, Function<String, Resources> requests) {
    return all.stream()
        .map(w -> new Workload(w.name(), w.usage(), 1, Optional.of(requests.apply(w.name())), w.model()))
        .toList();
  }

  private static Workload container(int index) {
    Random random = new Random(index);
    Usage usage = new Usage(daily(random, 0.5, 0.5), daily(random, Resources.GIB, 0.1));
    return new Workload("container-" + index, List.of(usage), 1, Optional.empty(), Optional.empty());
  }

  /** A noisy daily swing over all the history that the mode reads. */
  private static Series daily(Random random, double typical, double swing) {
    long end = NOW.getEpochSecond();
    long[] times =
        LongStream.iterate(end - POLICY.history().toSeconds(), t -> t <= end, t -> t + PERIOD.toSeconds())
            .toArray();
    double level = typical * Math.exp(random.nextGaussian());
    double phase = random.nextDouble();
    double[] values = new double[times.length];
    for (int i = 0; i < times.length; i++) {
      double wave = Math.sin(2 * Math.PI * (times[i] % 86_400 / 86_400.0 + phase));
      values[i] = level * Math.exp(swing * (wave + 0.2 * random.nextGaussian()));
    }
    return Series.of(times, values);
  }
}
