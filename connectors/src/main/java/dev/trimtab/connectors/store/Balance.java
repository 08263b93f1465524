package dev.trimtab.connectors.store;

import dev.trimtab.algorithms.plan.Saving;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.mapper.Nested;

/**
 * What was promised of one figure, beside what came of it. A promise is always modelled.
 *
 * @param measured the part of the realised amount that was read from the cluster
 * @param modelled the part that was worked out
 */
public record Balance(@Nested Figure figure, double promised, double measured, double modelled) {
  /** Amounts add up only if they agree in all of these. */
  public record Figure(String what, String unit, String baseline) {
    static Figure of(Saving saving) {
      return new Figure(saving.what(), saving.unit(), saving.baseline());
    }
  }

  /** One balance for each figure that either side names. */
  public static List<Balance> of(List<Saving> promised, List<Saving> realised) {
    Map<Figure, Balance> sums = new LinkedHashMap<>();
    for (Saving saving : promised) {
      Figure figure = Figure.of(saving);
      sums.merge(figure, new Balance(figure, saving.amount(), 0, 0), Balance::plus);
    }
    for (Saving saving : realised) {
      Figure figure = Figure.of(saving);
      Balance one =
          saving.basis() == Saving.Basis.MEASURED
              ? new Balance(figure, 0, saving.amount(), 0)
              : new Balance(figure, 0, 0, saving.amount());
      sums.merge(figure, one, Balance::plus);
    }
    return List.copyOf(sums.values());
  }

  public double realised() {
    return measured + modelled;
  }

  Balance plus(Balance other) {
    return new Balance(
        figure, promised + other.promised, measured + other.measured, modelled + other.modelled);
  }
}
