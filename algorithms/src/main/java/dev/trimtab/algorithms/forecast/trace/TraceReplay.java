package dev.trimtab.algorithms.forecast.trace;

import dev.trimtab.algorithms.forecast.Backtest;
import dev.trimtab.algorithms.forecast.Forecaster;
import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.forecast.Weights;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/**
 * Forecasts from every sample since some time, with the future hidden. The model is trained on what
 * came before that time, and again whenever the history has doubled.
 */
public record TraceReplay(Model model, int steps, Budget budget) {
  private static final long LEAST_SECONDS_TO_RETRAIN = Duration.ofDays(1).toSeconds();
  private static final int MOST_PERIODS_HELD_BACK = 144;

  /** Until the past shows a period, so many first steps must. */
  private static final int FIRST_STEPS = 12;

  /**
   * A track for each load, in their order.
   *
   * @param learnt false if the model needs training and had nothing to learn in the end, so that it
   *     repeats the last value
   */
  public record Result(List<Track> tracks, boolean learnt) {
    public Backtest backtest() {
      return Backtest.of(tracks.stream().map(Track::score).toList());
    }
  }

  /** With the budget that suits a single run. Only {@code auto} gains enough from a larger one. */
  public static TraceReplay of(Model model, int steps) {
    Budget usual = Budget.DEFAULT;
    return new TraceReplay(
        model, steps, model == Model.AUTO ? new Budget(18 * usual.steps(), usual.seed()) : usual);
  }

  /**
   * Ends with forecasts from each load's last sample. For a backtest on the way there, it begins a
   * fifth of the history before the end, or less of a long one.
   */
  public Result runToEnd(List<Load> loads, DoubleConsumer progress) {
    LongSummaryStatistics times = times(loads);
    long period = period(loads, Long.MAX_VALUE);
    long from =
        times.getMax()
            - Math.min((times.getMax() - times.getMin()) / 5, MOST_PERIODS_HELD_BACK * period);
    List<Track> tracks =
        loads.stream()
            .map(load -> new Track(load, Math.min(from, load.values().lastTime()), steps))
            .toList();
    Forecaster forecaster = train(loads, from);
    extend(tracks, forecaster, period, Long.MAX_VALUE, progress);
    return result(tracks, forecaster);
  }

  /** Every load must have a sample, and one of them two. */
  public Result run(List<Load> loads, long fromEpochSecond, DoubleConsumer progress) {
    LongSummaryStatistics times = times(loads);
    List<Track> tracks =
        loads.stream().map(load -> new Track(load, fromEpochSecond, steps)).toList();
    long start = Math.max(fromEpochSecond, times.getMin());
    long now = start;
    Forecaster forecaster;
    do {
      long next = now + Math.max(now - times.getMin(), LEAST_SECONDS_TO_RETRAIN);
      double whole = times.getMax() + 1.0 - start;
      double done = (now - start) / whole;
      double stage = Math.min(1 - done, (next - now) / whole);
      forecaster = train(loads, now);
      extend(
          tracks,
          forecaster,
          period(loads, now),
          next,
          share -> progress.accept(done + stage * share));
      now = next;
    } while (now <= times.getMax());
    return result(tracks, forecaster);
  }

  private Result result(List<Track> tracks, Forecaster last) {
    return new Result(tracks, !model.learns() || !last.weights().equals(Weights.NONE));
  }

  /** A series that has not begun is left out, so that not even their number tells of the future. */
  private Forecaster train(List<Load> loads, long now) {
    return model.train(
        loads.stream()
            .map(load -> load.before(now))
            .filter(load -> !load.values().isEmpty())
            .toList(),
        budget);
  }

  private static void extend(
      List<Track> tracks, Forecaster forecaster, long period, long until, DoubleConsumer progress) {
    var done = new AtomicLong();
    tracks.parallelStream()
        .forEach(
            track -> {
              track.extend(forecaster, period, until);
              progress.accept((double) done.incrementAndGet() / tracks.size());
            });
  }

  private static long period(List<Load> loads, long now) {
    List<Series> all = loads.stream().map(Load::values).toList();
    OptionalLong known = medianStep(all.stream().map(series -> series.before(now)).toList());
    return known.orElseGet(
        () -> medianStep(all.stream().map(TraceReplay::beginning).toList()).orElseThrow());
  }

  private static Series beginning(Series series) {
    return series.size() > FIRST_STEPS ? series.before(series.time(FIRST_STEPS) + 1) : series;
  }

  private static OptionalLong medianStep(List<Series> all) {
    long[] steps =
        all.stream()
            .flatMapToLong(
                one -> IntStream.range(1, one.size()).mapToLong(i -> one.time(i) - one.time(i - 1)))
            .sorted()
            .toArray();
    return steps.length == 0
        ? OptionalLong.empty()
        : OptionalLong.of(steps[(steps.length - 1) / 2]);
  }

  private static LongSummaryStatistics times(List<Load> loads) {
    return loads.stream().flatMapToLong(load -> load.values().times()).summaryStatistics();
  }
}
