package dev.trimtab.algorithms.spectra;

import static dev.trimtab.algorithms.plan.Settings.require;

import org.jspecify.annotations.Nullable;

/** A place on the WGS84 ellipsoid: degrees east, degrees north and metres up. */
public record Site(Double longitude, Double latitude, Double height) {
  // Boxed, so that a setting that is left out is not taken for 0.
  public Site {
    require(within(longitude, 360), "longitude must be given in degrees east");
    require(within(latitude, 90), "latitude must be given in degrees north");
    require(within(height, 20_000), "height must be given in metres");
  }

  /** The site that a file states, or null if it has blanks, zeros or nonsense in its place. */
  public static @Nullable Site stated(double longitude, double latitude, double height) {
    // A kilometre of height is worth 0.07 m/s.
    double metres = within(height, 20_000) ? height : 0;
    return within(longitude, 360) && within(latitude, 90) && (longitude != 0 || latitude != 0)
        ? new Site(longitude, latitude, metres)
        : null;
  }

  private static boolean within(@Nullable Double value, double limit) {
    return value != null && Math.abs(value) <= limit;
  }
}
