package dev.trimtab.connectors.simulation;

import java.time.Duration;
import java.util.SplittableRandom;

/** A value at every time, in epoch seconds. The same time always gives the same value. */
@FunctionalInterface
public interface Curve {
  double at(long time);

  static Curve constant(double value) {
    return time -> value;
  }

  /** Between 0 and 1, drawn anew for each slot of time. */
  static Curve random(long seed, Duration slot) {
    long stream = new SplittableRandom(seed).nextLong();
    long seconds = slot.toSeconds();
    return time -> new SplittableRandom(stream + time / seconds).nextDouble();
  }

  /** A sine between -1 and 1 that rises through zero so far into its period. */
  static Curve wave(Duration period, Duration delay) {
    long seconds = period.toSeconds();
    long shift = delay.toSeconds();
    return time -> StrictMath.sin(2 * Math.PI * Math.floorMod(time - shift, seconds) / seconds);
  }

  /** Lowest at 03:00 UTC and highest at 15:00. */
  static Curve daily(double low, double high) {
    return wave(Duration.ofDays(1), Duration.ofHours(9))
        .times((high - low) / 2)
        .plus(constant((high + low) / 2));
  }

  /** Busy for one quarter of an hour in five, at random. */
  static Curve bursts(long seed, double quiet, double busy) {
    Curve chance = random(seed, Duration.ofMinutes(15));
    return time -> chance.at(time) < 0.2 ? busy : quiet;
  }

  /** Climbs from low to high, and starts over as if redeployed. */
  static Curve leak(long since, Duration life, double low, double high) {
    long seconds = life.toSeconds();
    return time -> low + (high - low) * Math.floorMod(time - since, seconds) / seconds;
  }

  /** Jumps to the peak for the third minute in every ten, which five-minute samples never see. */
  default Curve withHiddenSpikes(double peak) {
    return time -> time / 60 % 10 == 2 ? peak : at(time);
  }

  /** Strays up or down by at most this share, anew each minute. */
  default Curve withNoise(long seed, double share) {
    Curve noise = random(seed, Duration.ofMinutes(1));
    return time -> at(time) * (1 + share * (2 * noise.at(time) - 1));
  }

  default Curve plus(Curve other) {
    return time -> at(time) + other.at(time);
  }

  default Curve times(double factor) {
    return time -> factor * at(time);
  }
}
