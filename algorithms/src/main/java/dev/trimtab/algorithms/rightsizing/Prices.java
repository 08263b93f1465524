package dev.trimtab.algorithms.rightsizing;

import static dev.trimtab.algorithms.plan.Settings.require;

/** What a requested core and a requested GiB cost for an hour. Zero means not set. */
public record Prices(double coreHour, double gibHour, String currency) {
  public static final Prices NONE = new Prices(0, 0, "USD");

  private static final double HOURS_A_MONTH = 730;

  public Prices {
    requirePrice("core-hour", coreHour);
    requirePrice("gib-hour", gibHour);
  }

  public boolean isSet() {
    return coreHour > 0 || gibHour > 0;
  }

  /** The cost of holding so much for a month of 730 hours. */
  public double monthly(double cores, double gib) {
    return (cores * coreHour + gib * gibHour) * HOURS_A_MONTH;
  }

  double monthly(Resources requests) {
    return monthly(requests.cores(), (double) requests.memoryBytes() / Resources.GIB);
  }

  private static void requirePrice(String setting, double price) {
    require(
        Double.isFinite(price) && price >= 0,
        setting + " must be a price of 0 or more, got " + price);
  }
}
