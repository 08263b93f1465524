package dev.trimtab.algorithms.spectra;

import java.util.Locale;

/** The ways to express a frequency as a velocity. */
public enum Convention {
  RADIO,
  OPTICAL,
  RELATIVISTIC;

  /** In m/s. */
  static final double LIGHT = 299_792_458;

  /** The one that a VELDEF such as OPTI-HEL names, or else radio. */
  static Convention ofVeldef(String veldef) {
    if (veldef.startsWith(OPTICAL.code())) {
      return OPTICAL;
    }
    return veldef.startsWith(RELATIVISTIC.code()) || veldef.startsWith("TRUE")
        ? RELATIVISTIC
        : RADIO;
  }

  /** As it starts VELDEF. */
  public String code() {
    return name().substring(0, 4);
  }

  /** In m/s, positive for a source that recedes. */
  public double velocity(double hertz, double restHertz) {
    double ratio = hertz / restHertz;
    return LIGHT
        * switch (this) {
          case RADIO -> 1 - ratio;
          case OPTICAL -> 1 / ratio - 1;
          case RELATIVISTIC -> (1 - ratio * ratio) / (1 + ratio * ratio);
        };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
