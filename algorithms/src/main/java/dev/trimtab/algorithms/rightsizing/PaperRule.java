package dev.trimtab.algorithms.rightsizing;

import java.util.Optional;

/** The EMD-LSTM paper's equation 12, whose result is handed to the VPA's updater. */
final class PaperRule implements Rule {
  /**
   * The range of the VPA's histograms. The equation has no bound of its own as the load nears 0.
   */
  private static final Resources CEILINGS = new Resources(1_000_000, 1_000_000_000_000L);

  private final VpaRule vpa = new VpaRule();

  /**
   * Leans on the forecasts as the load moves. With no load it is undefined, and history decides.
   */
  static double equation12(double load, double next, double afterNext, double fromHistory) {
    if (load == 0) {
      return fromHistory;
    }
    return next / (2 * load) * (next + afterNext) + Math.abs(1 - next / load) * fromHistory;
  }

  @Override
  public Optional<String> objection(History history) {
    return history.whyTooShort();
  }

  @Override
  public Recommendation recommend(History history, Forecasts forecasts) {
    Recommendation fromHistory = vpa.recommend(history, forecasts);
    return Recommendation.of(
        resource -> {
          double load =
              history.live(resource).stream()
                  .mapToDouble(replica -> replica.value(replica.size() - 1))
                  .max()
                  .orElseThrow();
          double[] forecast = forecasts.next(history, resource);
          Estimate base = fromHistory.get(resource);
          double wanted =
              equation12(
                  resource.asRequest(load),
                  resource.asRequest(forecast[0]),
                  resource.asRequest(forecast[1]),
                  (double) base.target());
          return rescaled(base, resource, wanted);
        });
  }

  @Override
  public Optional<String> reasonToWait(History history, Recommendation recommendation) {
    return vpa.reasonToWait(history, recommendation);
  }

  /** The paper gives no bounds, so the VPA's keep their ratio to the target. */
  private static Estimate rescaled(Estimate base, Resource resource, double wanted) {
    long floor = resource.of(VpaRecommender.FLOORS);
    long target = Math.max(floor, Math.min(resource.roundedUp(wanted), resource.of(CEILINGS)));
    double ratio = (double) target / base.target();
    return new Estimate(
        target,
        Math.max(floor, (long) (ratio * base.least())),
        Math.max(target, (long) (ratio * base.most())),
        0,
        "equation 12 gives that");
  }
}
