package dev.trimtab.algorithms.spectra;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The standards of rest. */
public enum Frame {
  TOPOCENTRIC("OBS"),
  GEOCENTRIC("GEO"),
  HELIOCENTRIC("HEL"),
  BARYCENTRIC("BAR"),
  /** The kinematic local standard of rest. */
  LSRK("LSR");

  private final String code;

  Frame(String code) {
    this.code = code;
  }

  /** The frame of a code such as LSR, if it is one of these. */
  static Optional<Frame> ofCode(String code) {
    return Arrays.stream(values())
        .filter(frame -> frame.code.equals(code) || frame.name().startsWith(code))
        .filter(frame -> code.length() >= 3)
        .findFirst();
  }

  /** As it follows the hyphen in CTYPE1 and VELDEF. */
  public String code() {
    return code;
  }

  /** As it stands in a sentence. */
  public String label() {
    return this == LSRK ? name() : toString();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
