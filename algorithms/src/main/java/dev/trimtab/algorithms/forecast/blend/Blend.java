package dev.trimtab.algorithms.forecast.blend;

import dev.trimtab.algorithms.forecast.Load;
import dev.trimtab.algorithms.forecast.Weights;
import dev.trimtab.algorithms.forecast.features.Example;
import dev.trimtab.algorithms.forecast.features.MoveForecaster;
import dev.trimtab.algorithms.forecast.features.Past;
import java.util.List;
import java.util.stream.IntStream;

/** A weighted sum of the candidates. Networks read the evidence and give each its weight. */
final class Blend extends MoveForecaster {
  /** An output of 1 stands for this weight, which keeps the first steps of training small. */
  static final float WEIGHT_OF_AN_OUTPUT = 0.1f;

  private final List<Network> networks;

  Blend(List<Network> networks) {
    super(Evidence.SPAN);
    this.networks = List.copyOf(networks);
  }

  static Blend restore(Weights weights) {
    return new Blend(
        IntStream.iterate(0, i -> weights.has(name(i)), i -> i + 1)
            .mapToObj(i -> Network.restore(weights.part(name(i))))
            .toList());
  }

  @Override
  public Weights weights() {
    Weights all = Weights.NONE;
    for (int i = 0; i < networks.size(); i++) {
      all = all.with(name(i), networks.get(i).weights());
    }
    return all;
  }

  @Override
  protected float[] moves(Past past, Load history) {
    var evidence = new Evidence(past, history);
    float[] moves = new float[Example.AHEAD];
    for (Network network : networks) {
      float[] outputs = network.outputs(evidence.inputs());
      for (int step = 0; step < moves.length; step++) {
        moves[step] += weighed(evidence.candidates(), outputs, step) / networks.size();
      }
    }
    return moves;
  }

  /** The outputs hold a weight for each candidate, for one step after another. */
  static float weighed(float[] candidates, float[] outputs, int step) {
    float sum = 0;
    for (int i = 0; i < candidates.length; i++) {
      sum += candidates[i] * outputs[step * candidates.length + i];
    }
    return WEIGHT_OF_AN_OUTPUT * sum;
  }

  private static String name(int network) {
    return "network" + network;
  }
}
