package dev.trimtab.algorithms.green.forecast;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.QRDecomposition;

/** Forecasts a course's excess by ridge regressions on its own past, one for each lead. */
final class LeadRegression {
  /** Further ahead, the usual day is the forecast. */
  private static final int FARTHEST_HOURS = 60;

  /** Leads within this ratio share a regression. */
  private static final double LIKE_LEADS = 1.3;

  /** What is known at the last step, of a later one. */
  interface Signs {
    double[] of(int last, int step);
  }

  private LeadRegression() {}

  /**
   * The course, with a forecast for each step that is not known.
   *
   * @param presumed by the lead in hours, the signs' factors when there is no past to learn from
   * @param presumedHours how many hours of the past it takes to weigh as much as those
   */
  static double[] complete(
      Course course, Signs signs, DoubleFunction<double[]> presumed, double presumedHours) {
    double[] excess = new double[course.size()];
    int last = course.known() - 1;
    int leads = last < 0 ? 0 : Math.min(course.size() - 1 - last, course.stepsIn(FARTHEST_HOURS));
    for (int lead = 1; lead <= leads; ) {
      int next = (int) Math.ceil(lead * LIKE_LEADS);
      int middle = (lead + next - 1) / 2;
      double[] start = presumed.apply((middle - 0.5) / course.stepsIn(1));
      List<double[]> ahead =
          IntStream.range(lead, Math.min(next, leads + 1))
              .mapToObj(one -> signs.of(last, last + one))
              .toList();
      var factors = new ArrayRealVector(fit(course, signs, middle, start, presumedHours, ahead));
      for (double[] row : ahead) {
        excess[last + lead++] = factors.dotProduct(new ArrayRealVector(row));
      }
    }
    return course.completed(excess);
  }

  /** {@code ahead} are the signs that the factors will be used on. */
  private static double[] fit(
      Course course,
      Signs signs,
      int lead,
      double[] presumed,
      double presumedHours,
      List<double[]> ahead) {
    List<double[]> rows = new ArrayList<>();
    List<Double> outcomes = new ArrayList<>();
    double[] squares = new double[presumed.length];
    for (int step = course.known() - 1; step >= lead; step -= course.stepsIn(1)) {
      if (!Double.isNaN(course.excess(step) + course.excess(step - lead))) {
        double[] row = signs.of(step - lead, step);
        rows.add(row);
        outcomes.add(course.excess(step));
        for (int sign = 0; sign < row.length; sign++) {
          squares[sign] += row[sign] * row[sign];
        }
      }
    }
    int hours = rows.size();
    for (int sign = 0; sign < presumed.length; sign++) {
      double[] row = new double[presumed.length];
      row[sign] = squares[sign] > 0 ? Math.sqrt(squares[sign] / hours * presumedHours) : 1;
      // A sign that has so far been tiny could else get a huge factor, just as it grows.
      for (double[] coming : ahead) {
        row[sign] = Math.max(row[sign], Math.abs(coming[sign]));
      }
      rows.add(row);
      outcomes.add(row[sign] * presumed[sign]);
    }
    return new QRDecomposition(MatrixUtils.createRealMatrix(rows.toArray(double[][]::new)))
        .getSolver()
        .solve(new ArrayRealVector(outcomes.toArray(Double[]::new)))
        .toArray();
  }
}
