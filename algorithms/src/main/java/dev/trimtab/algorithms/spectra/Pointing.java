package dev.trimtab.algorithms.spectra;

import java.util.Locale;
import org.jastronomy.jsofa.JSOFA;

/**
 * Where a row points, as SDFITS says it.
 *
 * @param type CTYPE2: RA, GLON, AZ or HA
 * @param longitude CRVAL2, in degrees
 * @param latitude CRVAL3, in degrees
 * @param system RADESYS, or empty
 * @param equinox EQUINOX, or NaN
 */
public record Pointing(
    String type, double longitude, double latitude, String system, double equinox) {

  public static Pointing icrs(double ra, double dec) {
    return new Pointing("RA", ra, dec, "ICRS", Double.NaN);
  }

  /** The angle to another position. NaN if one is unknown, or they are in unlike coordinates. */
  public double degreesFrom(Pointing other) {
    return type.equalsIgnoreCase(other.type)
        ? Math.toDegrees(
            JSOFA.jauSeps(
                Math.toRadians(longitude),
                Math.toRadians(latitude),
                Math.toRadians(other.longitude),
                Math.toRadians(other.latitude)))
        : Double.NaN;
  }

  /** The unit vector on ICRS axes. An error of 1 arcsecond is worth at most 0.25 m/s. */
  double[] direction(Observer observer) {
    if (!Double.isFinite(longitude) || !(Math.abs(latitude) <= 90)) {
      throw Axis.withoutFrame("The rows have no position in CRVAL2 and CRVAL3.");
    }
    double around = Math.toRadians(longitude);
    double up = Math.toRadians(latitude);
    // A projection may follow, as in RA---SIN.
    return switch (type.strip().toUpperCase(Locale.ROOT).replaceFirst("-.*", "")) {
      case "RA" -> equatorial(around, up, observer);
      case "GLON" -> vector(JSOFA.jauG2icrs(around, up));
      case "AZ" -> vector(observer.icrs("A", around, Math.PI / 2 - up));
      case "HA" -> vector(observer.icrs("H", around, up));
      default -> throw Axis.withoutFrame("CTYPE2 is \"" + type + "\", and not RA, GLON, AZ or HA.");
    };
  }

  private double[] equatorial(double ra, double dec, Observer observer) {
    String named = system.strip().toUpperCase(Locale.ROOT);
    boolean dated = equinox > 0;
    // As the FITS standard has it, an equinox before 1984 implies FK4.
    String implied = dated && equinox < 1984 ? "FK4" : "FK5";
    String frame = named.isEmpty() ? implied : named;
    if (frame.equals("ICRS") || (frame.equals("FK5") && (!dated || equinox == 2000))) {
      return JSOFA.jauS2c(ra, dec);
    }
    if (frame.equals("FK5")) {
      JSOFA.JulianDate date = JSOFA.jauEpj2jd(equinox);
      return JSOFA.jauTrxp(JSOFA.jauPmat06(date.djm0, date.djm1), JSOFA.jauS2c(ra, dec));
    }
    if (frame.equals("FK4") && (!dated || equinox == 1950)) {
      return vector(JSOFA.jauFk45z(ra, dec, observer.besselianEpoch()));
    }
    throw Axis.withoutFrame(
        "The position is in %s%s, and not in ICRS, FK5 or FK4 B1950."
            .formatted(frame, dated ? " " + equinox : ""));
  }

  private static double[] vector(JSOFA.SphericalCoordinate place) {
    return JSOFA.jauS2c(place.alpha, place.delta);
  }
}
