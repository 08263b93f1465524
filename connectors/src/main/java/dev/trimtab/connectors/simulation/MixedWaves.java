package dev.trimtab.connectors.simulation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The simulated load of the EMD-LSTM paper, with a mean of 1. Each kind of work is a baseline plus
 * sines and cosines plus noise (eq. 13). The load is their weighted sum (eq. 14), with weights that
 * add up to 1 and are drawn anew every 30 minutes.
 */
final class MixedWaves implements Curve {
  private static final int KINDS = 3;
  private static final int WAVES = 3;
  private static final Duration REDRAW = Duration.ofMinutes(30);

  // The paper gives no constants. These keep the load positive and visible in five-minute samples.
  private static final int SHORTEST_MINUTES = 30;
  private static final int LONGEST_MINUTES = 180;
  private static final double LEAST_AMPLITUDE = 0.1;
  private static final double MOST_AMPLITUDE = 0.3;
  private static final double NOISE = 0.03;

  private record Kind(Curve load, Curve weight) {}

  private final List<Kind> kinds = new ArrayList<>();

  MixedWaves(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    for (int i = 0; i < KINDS; i++) {
      kinds.add(new Kind(drawLoad(random), Curve.random(random.nextLong(), REDRAW)));
    }
  }

  @Override
  public double at(long time) {
    double sum = 0;
    double weights = 0;
    for (Kind kind : kinds) {
      double weight = 1 - kind.weight().at(time);
      sum += weight * kind.load().at(time);
      weights += weight;
    }
    return sum / weights;
  }

  private static Curve drawLoad(SplittableRandom random) {
    Curve load = Curve.constant(1).withNoise(random.nextLong(), NOISE);
    for (int i = 0; i < WAVES; i++) {
      Duration period = Duration.ofMinutes(random.nextInt(SHORTEST_MINUTES, LONGEST_MINUTES));
      Duration sineOrCosine = i == 0 ? Duration.ZERO : period.dividedBy(-4);
      double amplitude = random.nextDouble(LEAST_AMPLITUDE, MOST_AMPLITUDE);
      load = load.plus(Curve.wave(period, sineOrCosine).times(amplitude));
    }
    return load;
  }
}
