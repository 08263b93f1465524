package dev.trimtab.algorithms.power.published;

import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.hosting.HostChoice;
import dev.trimtab.algorithms.power.hosting.Offer;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Moves;
import dev.trimtab.algorithms.power.moves.Relief;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * The weighers of Nova's filter scheduler: free memory, vCPUs and disk, each over the largest among
 * the candidates, and soft groups. Power plays no part.
 */
public enum Nova implements HostChoice, Relief {
  /** Nova's defaults. */
  SPREADING(1),
  /** With negative multipliers, which fill one host after another. */
  PACKING(-1);

  private final int multiplier;

  Nova(int multiplier) {
    this.multiplier = multiplier;
  }

  @Override
  public Moves moves(Fleet fleet, Leeway leeway) {
    return new Moves(
        List.of(),
        fleet.power().entrySet().stream()
            .filter(host -> host.getValue().watts() > host.getValue().limitWatts())
            .map(Map.Entry::getKey)
            .sorted()
            .map(host -> new Skip(host, "It is over its limit, but Nova never migrates for power."))
            .toList());
  }

  @Override
  public Optional<String> objection(Offer offer) {
    return Optional.empty();
  }

  @Override
  public Offer best(List<Offer> offers) {
    double[] weights = weights(offers);
    int best = 0;
    for (int i = 1; i < weights.length; i++) {
      best = weights[i] > weights[best] ? i : best;
    }
    return offers.get(best);
  }

  @Override
  public String why(Offer best) {
    return "Nova's weighers put " + best.host().name() + " first, by free memory, vCPUs and disk.";
  }

  double[] weights(List<Offer> offers) {
    double[] weights = new double[offers.size()];
    weigh(weights, offers, offer -> offer.free().memoryBytes(), multiplier);
    weigh(weights, offers, offer -> offer.free().vcpus(), multiplier);
    weigh(weights, offers, offer -> offer.free().diskBytes(), multiplier);
    int leastLiking = offers.stream().mapToInt(Offer::liking).min().orElse(0);
    weigh(weights, offers, offer -> offer.liking() - leastLiking, 1);
    return weights;
  }

  private static void weigh(
      double[] weights, List<Offer> offers, ToDoubleFunction<Offer> weigher, int multiplier) {
    double largest = offers.stream().mapToDouble(weigher).max().orElse(0);
    if (largest > 0 && Double.isFinite(largest)) {
      Arrays.setAll(
          weights, i -> weights[i] + multiplier * (weigher.applyAsDouble(offers.get(i)) / largest));
    }
  }
}
