package dev.trimtab.algorithms.spectra;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.jastronomy.jsofa.JSOFA;
import org.jastronomy.jsofa.JSOFA.JulianDate;
import org.jastronomy.jsofa.JSOFAException;

/** A telescope at one moment, and how it moves. UTC stands in for UT1, and TT for TDB. */
public final class Observer {
  /** 20 km/s towards RA 18h, Dec +30 degrees of 1900, in m/s on ICRS axes. */
  private static final double[] SUN_IN_LSRK = {289.997, -17317.265, 10001.412};

  private static final double AU_A_DAY = 149_597_870_700.0 / 86_400;

  private final double longitude;
  private final double latitude;
  private final double height;
  private final JulianDate utc;
  private final JulianDate tt;

  public Observer(Site site, Instant time) {
    longitude = Math.toRadians(site.longitude());
    latitude = Math.toRadians(site.latitude());
    height = site.height();
    ZonedDateTime at = time.atZone(ZoneOffset.UTC);
    if (at.getYear() < 1960 || at.getYear() > 2099) {
      throw Axis.withoutFrame("DATE-OBS is " + time + ", outside the years 1960 to 2099.");
    }
    try {
      double seconds = at.getSecond() + at.getNano() / 1e9;
      utc =
          JSOFA.jauDtf2d(
              "UTC",
              at.getYear(),
              at.getMonthValue(),
              at.getDayOfMonth(),
              at.getHour(),
              at.getMinute(),
              seconds);
      JulianDate tai = JSOFA.jauUtctai(utc.djm0, utc.djm1);
      tt = JSOFA.jauTaitt(tai.djm0, tai.djm1);
    } catch (JSOFAException e) {
      throw new IllegalStateException("SOFA refused the time " + time, e);
    }
  }

  /**
   * What is added to a velocity measured here to have it in a frame, in m/s. It is a plain
   * projection, with no gravitational redshift or time dilation.
   */
  public double correction(Frame frame, Pointing pointing) {
    try {
      return JSOFA.jauPdp(velocity(frame), pointing.direction(this));
    } catch (JSOFAException e) {
      throw new IllegalStateException("SOFA refused the site", e);
    }
  }

  private double[] velocity(Frame frame) throws JSOFAException {
    double rotation = JSOFA.jauEra00(utc.djm0, utc.djm1);
    double[] spin =
        JSOFA.jauTrxp(
            JSOFA.jauC2i00b(tt.djm0, tt.djm1),
            JSOFA.jauPvtob(longitude, latitude, height, 0, 0, 0, rotation)[1]);
    double[][] aroundSun = new double[2][3];
    double[][] aroundBarycentre = new double[2][3];
    JSOFA.jauEpv00(tt.djm0, tt.djm1, aroundSun, aroundBarycentre);
    double[] barycentric = JSOFA.jauPpp(spin, JSOFA.jauSxp(AU_A_DAY, aroundBarycentre[1]));
    return switch (frame) {
      case TOPOCENTRIC -> new double[3];
      case GEOCENTRIC -> spin;
      case HELIOCENTRIC -> JSOFA.jauPpp(spin, JSOFA.jauSxp(AU_A_DAY, aroundSun[1]));
      case BARYCENTRIC -> barycentric;
      case LSRK -> JSOFA.jauPpp(barycentric, SUN_IN_LSRK);
    };
  }

  /**
   * The place of an azimuth and zenith angle (A) or hour angle and declination (H), unrefracted.
   */
  JSOFA.SphericalCoordinate icrs(String type, double first, double second) {
    try {
      return JSOFA.jauAtoc13(
          type, first, second, utc.djm0, utc.djm1, 0, longitude, latitude, height, 0, 0, 0, 0, 0,
          0);
    } catch (JSOFAException e) {
      throw new IllegalStateException("SOFA refused the site", e);
    }
  }

  double besselianEpoch() {
    return JSOFA.jauEpb(tt.djm0, tt.djm1);
  }
}
