package dev.trimtab.algorithms.forecast.blend;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Weights;
import dev.trimtab.algorithms.forecast.features.Example;
import dev.trimtab.algorithms.forecast.features.MoveForecaster;
import dev.trimtab.algorithms.forecast.features.Past;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;

/** Least squares on the samples that an LSTM reads: a cheap probe of what is to be found there. */
final class Autoregression extends MoveForecaster {
  private static final int LAGS = 20;
  private static final int MOST_EXAMPLES = 3000;

  /** A row for each lag, and a column for each step. */
  private final RealMatrix factors;

  private Autoregression(RealMatrix factors) {
    super(LAGS + 1);
    this.factors = factors;
  }

  static Autoregression fit(List<Example> examples) {
    int count = Math.min(MOST_EXAMPLES, examples.size());
    RealMatrix lags = MatrixUtils.createRealMatrix(count, LAGS);
    RealMatrix next = MatrixUtils.createRealMatrix(count, Example.AHEAD);
    for (int row = 0; row < count; row++) {
      Example example = examples.get(row * examples.size() / count);
      Past past = new Past(example.known().values(), LAGS + 1);
      if (!past.isFlat()) {
        float[] followed = example.next(past);
        lags.setRow(row, lags(past));
        next.setRow(row, IntStream.range(0, Example.AHEAD).mapToDouble(i -> followed[i]).toArray());
      }
    }
    return new Autoregression(new SingularValueDecomposition(lags).getSolver().solve(next));
  }

  @Override
  protected float[] moves(Past past, Load history) {
    double[] product = factors.preMultiply(lags(past));
    return new float[] {(float) product[0], (float) product[1]};
  }

  /** It is never stored. */
  @Override
  public Weights weights() {
    return Weights.NONE;
  }

  private static double[] lags(Past past) {
    return IntStream.rangeClosed(1, LAGS).mapToDouble(past::at).toArray();
  }
}
