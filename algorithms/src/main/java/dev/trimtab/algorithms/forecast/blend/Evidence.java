package dev.trimtab.algorithms.forecast.blend;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.features.Past;
import java.time.Duration;
import java.util.Arrays;

/**
 * What a series' past says about its next values: candidates, each a simple forecast, and clues as
 * to which of them to trust. Stored weights depend on their order and their meaning.
 */
final class Evidence {
  /** Two days at five minutes. */
  static final int SPAN = 580;

  private static final int ROOM = 128;
  private static final int FEW_CYCLES = 5;
  private static final int WEEK_OF_CYCLES = 7;
  private static final int MANY_CYCLES = 17;
  private static final float SQUASH = 0.3f;

  private float[] candidates = new float[ROOM];
  private float[] inputs = new float[ROOM];
  private int candidateCount;
  private int inputCount;

  Evidence(Past past, Load history) {
    var moves = new Moves(past);
    int hour = past.periodsIn(Duration.ofHours(1));
    int day = past.periodsIn(Duration.ofDays(1));
    int own = moves.strongestPeriod();
    candidate(1); // a constant, which lets a forecast rise or fall by a share of the usual move
    Levels.add(this, past);
    Season.add(this, past, hour, FEW_CYCLES);
    Season.add(this, past, hour, MANY_CYCLES);
    Season.add(this, past, day, WEEK_OF_CYCLES);
    Season.add(this, past, own, WEEK_OF_CYCLES);
    Analogues.add(this, past);
    Levels.addRelated(this, past, history.related());
    moves.addClues(this, hour, day, own);
    Backtests.add(this, past, hour, day, own);
    clue(heightAboveZero(past));
    candidates = Arrays.copyOf(candidates, candidateCount);
    inputs = Arrays.copyOf(inputs, inputCount);
  }

  /** On the scale of the past, where the last value is zero. */
  float[] candidates() {
    return candidates;
  }

  /** The candidates and the clues, each within a few units of zero. */
  float[] inputs() {
    return inputs;
  }

  void candidate(float value) {
    candidates[candidateCount++] = value;
    clue(squashed(value));
  }

  void clue(float value) {
    inputs[inputCount++] = value;
  }

  /** Keeps small values as they are, and brings a spike of any size under 4. */
  static float squashed(float value) {
    return value / (1 + SQUASH * Math.abs(value));
  }

  /** An idle load can only rise. */
  private static float heightAboveZero(Past past) {
    return squashed((float) Math.sqrt(Math.abs(past.scaled(0))) / 3) - 1;
  }
}
