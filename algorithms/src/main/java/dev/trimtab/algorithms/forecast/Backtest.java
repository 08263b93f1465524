package dev.trimtab.algorithms.forecast;

import dev.trimtab.algorithms.series.Series;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How well a forecaster did on samples that it had not seen. Every figure is finite.
 *
 * @param error the mean absolute error as a ratio to the last value's, averaged over the series
 * @param pearson the correlation of forecast and load, averaged over the series that vary
 * @param coverage the share of samples at or under the 95% quantile
 * @param forecasts how many values were compared. With none, the other figures say nothing.
 */
public record Backtest(double error, double pearson, double coverage, int forecasts) {
  /** The quantile whose coverage is measured. */
  public static final double SHARE = 0.95;

  private static final int STEPS = 2;
  private static final int MOST_SERIES = 40;
  private static final int MOST_ORIGINS = 6000;

  /** Forecasts two steps ahead from the newest samples since the time, of evenly chosen series. */
  public static Backtest of(Forecaster forecaster, List<Load> loads, long fromEpochSecond) {
    List<Load> usable =
        loads.stream().filter(load -> load.values().since(fromEpochSecond).size() > 1).toList();
    int count = Math.min(MOST_SERIES, usable.size());
    return of(
        IntStream.range(0, count)
            .mapToObj(i -> usable.get((int) ((long) i * usable.size() / count)))
            .map(load -> score(forecaster, load, fromEpochSecond, MOST_ORIGINS / count))
            .toList());
  }

  /** Sums up the scores of several series. */
  public static Backtest of(List<Score> scores) {
    int forecasts = scores.stream().mapToInt(Score::forecasts).sum();
    return new Backtest(
        scores.stream().flatMapToDouble(score -> score.error().stream()).average().orElse(1),
        scores.stream().flatMapToDouble(score -> score.pearson().stream()).average().orElse(0),
        scores.stream().mapToDouble(Score::covered).sum() / Math.max(1, forecasts),
        forecasts);
  }

  private static Score score(Forecaster forecaster, Load load, long from, int origins) {
    Series values = load.values();
    int first = Math.max(values.before(from).size(), values.size() - origins);
    Walk walk = new Walk(forecaster, load, STEPS);
    Score score = new Score();
    for (int origin = first; origin < values.size() - 1; origin++) {
      double[] forecast = walk.forecast(origin);
      double[] upper = walk.upper(origin, SHARE);
      for (int step = 0; step < STEPS && origin + step + 1 < values.size(); step++) {
        score.add(
            values.value(origin), forecast[step], upper[step], values.value(origin + step + 1));
      }
    }
    return score;
  }
}
