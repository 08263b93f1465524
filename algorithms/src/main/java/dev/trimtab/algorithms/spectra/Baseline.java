package dev.trimtab.algorithms.spectra;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.polynomials.PolynomialFunction;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.QRDecomposition;

/**
 * Fits a polynomial to the channels that hold no line. It works on the means of short runs, in
 * which a line too faint to show in one channel stands out.
 */
final class Baseline {
  static final int HIGHEST_DEGREE = 9;

  private static final int RUNS = 256;

  /** The share of the band at each end that is left out, as the filters roll off there. */
  private static final double EDGE = 0.05;

  /** The share of runs that the first, robust fit follows. */
  private static final double TRUSTED = 0.6;

  private static final int STARTS = 8;
  private static final int ROUNDS = 12;
  private static final double LINE_SIGMAS = 3.5;

  /** A line's wings reach as far as they stay this many sigmas to its side of the fit. */
  private static final double WING_SIGMAS = 0.5;

  private final double[] positions;
  private final double[] levels;
  private final int degree;

  private Baseline(double[] positions, double[] levels, int degree) {
    this.positions = positions;
    this.levels = levels;
    this.degree = degree;
  }

  static void subtract(double[] values, int degree) {
    int edge = (int) (EDGE * values.length);
    int[] known =
        IntStream.range(edge, values.length - edge).filter(i -> !Double.isNaN(values[i])).toArray();
    if (known.length < 4 * (degree + 1)) {
      throw new CalibrationException(
          "%d channels are too few for a baseline of degree %d. Give a lower degree, or none."
              .formatted(known.length, degree));
    }
    int runs = Math.min(RUNS, known.length);
    double[] positions = new double[runs];
    double[] levels = new double[runs];
    for (int run = 0; run < runs; run++) {
      int from = (int) ((long) run * known.length / runs);
      int to = (int) ((run + 1L) * known.length / runs);
      for (int i = from; i < to; i++) {
        positions[run] += position(known[i], values.length) / (to - from);
        levels[run] += values[known[i]] / (to - from);
      }
    }
    PolynomialFunction fit = new Baseline(positions, levels, degree).withoutLines();
    for (int channel = 0; channel < values.length; channel++) {
      values[channel] -= fit.value(position(channel, values.length));
    }
  }

  /** From -1 to 1, which keeps the powers well apart. */
  private static double position(int channel, int channels) {
    return (2.0 * channel + 1) / channels - 1;
  }

  private PolynomialFunction withoutLines() {
    PolynomialFunction fit = trimmedFit();
    for (int round = 0; round < ROUNDS; round++) {
      BitSet lines = lines(residuals(fit));
      if (levels.length - lines.cardinality() < 2 * (degree + 1)) {
        break;
      }
      fit = fit(IntStream.range(0, levels.length).filter(run -> !lines.get(run)).toArray());
    }
    return fit;
  }

  /**
   * Least trimmed squares. Each start leaves out another stretch of the band, so one of them never
   * sees the line.
   */
  private PolynomialFunction trimmedFit() {
    int trusted = (int) (TRUSTED * levels.length);
    int gap = levels.length - trusted;
    PolynomialFunction best = new PolynomialFunction(new double[1]);
    double least = Double.POSITIVE_INFINITY;
    for (int start = 0; start <= STARTS; start++) {
      int from = start * trusted / STARTS;
      PolynomialFunction fit =
          fit(IntStream.range(0, trusted).map(run -> run < from ? run : run + gap).toArray());
      for (int round = 0; round < ROUNDS / 3; round++) {
        fit = fit(nearest(residuals(fit), trusted));
      }
      double scatter = Robust.sigma(residuals(fit));
      if (scatter < least) {
        least = scatter;
        best = fit;
      }
    }
    return best;
  }

  private static int[] nearest(double[] residuals, int count) {
    double furthest = Arrays.stream(residuals).map(Math::abs).sorted().toArray()[count - 1];
    return IntStream.range(0, residuals.length)
        .filter(run -> Math.abs(residuals[run]) <= furthest)
        .toArray();
  }

  /** Each stretch to one side of the fit whose peak, or whose sum, noise cannot explain. */
  private static BitSet lines(double[] residuals) {
    double sigma = Robust.sigma(residuals);
    BitSet lines = new BitSet();
    for (int from = 0, to; from < residuals.length; from = Math.max(to, from + 1)) {
      double side = Math.signum(residuals[from]);
      double peak = 0;
      double sum = 0;
      for (to = from; to < residuals.length && side * residuals[to] > WING_SIGMAS * sigma; to++) {
        peak = Math.max(peak, side * residuals[to]);
        sum += side * residuals[to];
      }
      if (peak > LINE_SIGMAS * sigma || sum > (LINE_SIGMAS + 1) * sigma * Math.sqrt(to - from)) {
        int margin = 1 + (to - from) / 8;
        lines.set(Math.max(0, from - margin), Math.min(residuals.length, to + margin));
      }
    }
    return lines;
  }

  private double[] residuals(PolynomialFunction fit) {
    return IntStream.range(0, levels.length)
        .mapToDouble(run -> levels[run] - fit.value(positions[run]))
        .toArray();
  }

  private PolynomialFunction fit(int[] runs) {
    double[][] powers = new double[runs.length][degree + 1];
    double[] targets = new double[runs.length];
    for (int row = 0; row < runs.length; row++) {
      double position = positions[runs[row]];
      Arrays.setAll(powers[row], power -> Math.pow(position, power));
      targets[row] = levels[runs[row]];
    }
    return new PolynomialFunction(
        new QRDecomposition(new Array2DRowRealMatrix(powers, false))
            .getSolver()
            .solve(new ArrayRealVector(targets, false))
            .toArray());
  }
}
