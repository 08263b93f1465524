package dev.trimtab.algorithms.rightsizing;

import static dev.trimtab.algorithms.rightsizing.Resource.CPU;
import static dev.trimtab.algorithms.rightsizing.Resource.MEMORY;

import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The "simple" strategy of Robusta KRR, with its defaults. */
final class KrrRule implements Rule {
  private static final int LEAST_SAMPLES = 100;
  private static final double CPU_PERCENTILE = 0.95;
  private static final double MEMORY_FACTOR = 1.15;
  private static final Resources FLOORS = new Resources(10, 100 * Resources.MIB);

  /** KRR only reports. A plan acts on it once a request is off by this share. */
  private static final double TOLERANCE = 0.1;

  @Override
  public Optional<String> objection(History history) {
    return Arrays.stream(Resource.values())
        .map(resource -> history.sampled(resource).stream().mapToInt(Series::size).sum())
        .filter(samples -> samples < LEAST_SAMPLES)
        .findFirst()
        .map(
            samples ->
                "Too little history: it has "
                    + samples
                    + " samples and KRR needs "
                    + LEAST_SAMPLES
                    + ".");
  }

  @Override
  public boolean forecasts() {
    return false;
  }

  @Override
  public Recommendation recommend(History history, Forecasts forecasts) {
    double cores = highest(history.sampled(CPU), replica -> replica.quantile(CPU_PERCENTILE));
    double bytes = highest(history.sampled(MEMORY), Series::peak) * MEMORY_FACTOR;
    return new Recommendation(
        estimate(CPU, cores, "KRR takes the 95th percentile"),
        estimate(MEMORY, bytes, "KRR takes the peak plus 15%"));
  }

  @Override
  public Optional<String> reasonToWait(History history, Recommendation recommendation) {
    return recommendation.admits(history.current())
        ? Optional.of("Its requests are within 10% of what KRR advises.")
        : Optional.empty();
  }

  private static double highest(List<Series> replicas, ToDoubleFunction<Series> figure) {
    return replicas.stream().mapToDouble(figure).max().orElseThrow();
  }

  private static Estimate estimate(Resource resource, double need, String evidence) {
    long target = Math.max(resource.covering(need), resource.of(FLOORS));
    long tolerance = (long) (TOLERANCE * target);
    return new Estimate(target, target - tolerance, target + tolerance, 0, evidence);
  }
}
