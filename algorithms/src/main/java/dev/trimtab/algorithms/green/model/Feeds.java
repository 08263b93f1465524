package dev.trimtab.algorithms.green.model;

import dev.trimtab.algorithms.series.Series;

/**
 * Each value is the mean from its time until the next is due. A feed that is missing is empty.
 *
 * @param solar as a share of the panels' peak
 * @param price for a kWh; it may be negative
 * @param carbon in grams for a kWh
 */
public record Feeds(Series solar, Series price, Series carbon) {
  public static final Series MISSING = Series.of(new long[0], new double[0]);
  private static final long DAY = 86_400;

  /** Of recorded feeds: sun and carbon until then, and tomorrow's prices from noon UTC on. */
  public Feeds knownAt(long now) {
    long pricesEnd = Math.floorDiv(now + DAY / 2, DAY) * DAY + DAY;
    return new Feeds(over(solar, now), price.before(pricesEnd), over(carbon, now));
  }

  /** A mean is known only once its interval has ended. */
  private static Series over(Series all, long now) {
    Series begun = all.before(now);
    return begun.before(now - begun.last(9).period().orElse(1) + 1);
  }
}
